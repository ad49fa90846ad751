command_sources += files()
command_dependencies += []
subdir('search')
