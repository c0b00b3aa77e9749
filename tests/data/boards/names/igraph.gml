Creator "igraph version 1.0.0 Fri Dec 25 05:45:32 2026"
Version 1
graph
[
  directed 0
  node
  [
    id 0
    name "ant"
  ]
  node
  [
    id 1
    name "bee"
  ]
  node
  [
    id 2
    name "cat"
  ]
  node
  [
    id 3
    name "élan"
  ]
  node
  [
    id 4
    name "lone"
  ]
  edge
  [
    source 1
    target 0
    weight 1
  ]
  edge
  [
    source 2
    target 0
    weight 2
  ]
  edge
  [
    source 2
    target 1
    weight 1.5
  ]
  edge
  [
    source 3
    target 2
    weight 1
  ]
]
