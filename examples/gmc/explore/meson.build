command_sources += files('explain.c')
command_dependencies += []
subdir('search')
