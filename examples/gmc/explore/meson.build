command_sources += files('draw.c', 'explain.c', 'graphviz.c', 'tex.c', 'tikz.c')
command_dependencies += dependency('yajl')
subdir('search')
