graph [
  node [
    id 0
    label "&#2360;&#2367;&#2306;&#2361;-&#2352;&#2366;&#2350;"
  ]
  node [
    id 1
    label "a &#34;b&#34;"
  ]
  node [
    id 2
    label "c\d-e"
  ]
  node [
    id 3
    label "0"
  ]
  node [
    id 4
    label "1"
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
    source 3
    target 4
  ]
]
