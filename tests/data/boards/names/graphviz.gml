graph [
  version 2
  directed 0
  node [
    id 0
    name "ant"
  ]
  node [
    id 1
    name "bee"
  ]
  node [
    id 2
    name "cat"
  ]
  node [
    id 3
    name "élan"
  ]
  node [
    id 4
    name "lone"
  ]
  edge [
    id 1
    source 0
    target 1
  ]
  edge [
    id 2
    source 0
    target 2
  ]
  edge [
    id 3
    source 1
    target 2
  ]
  edge [
    id 4
    source 2
    target 3
  ]
]
