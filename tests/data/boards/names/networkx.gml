graph [
  node [
    id 0
    label "ant"
  ]
  node [
    id 1
    label "bee"
  ]
  node [
    id 2
    label "cat"
  ]
  node [
    id 3
    label "&#233;lan"
  ]
  node [
    id 4
    label "lone"
  ]
  edge [
    source 0
    target 1
  ]
  edge [
    source 0
    target 2
  ]
  edge [
    source 1
    target 2
  ]
  edge [
    source 2
    target 3
  ]
]
