sources += files(
  'bdd.c',
  'bits.c',
  'dot.c',
  'drafts.c',
  'explanation.c',
  'figure.c',
  'pages.c',
  'relations.c',
  'scene.c',
  'scene_dot.c',
  'table.c',
)
