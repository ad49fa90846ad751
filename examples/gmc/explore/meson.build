command_sources += files(
  'draw.c',
  'explain.c',
  'graphviz.c',
  'operands.c',
  'search.c',
  'tex.c',
  'tikz.c',
)
command_dependencies += dependency('yajl')
