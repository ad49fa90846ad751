cgraph = dependency('libcgraph', required: false, include_type: 'system')

command_sources = files(
  'arguments.c',
  'check.c',
  'convert.c',
  cgraph.found() ? 'dot.c' : 'no_dot.c',
  'help.c',
  'inputs.c',
  'logics.c',
  'main.c',
  'output.c',
  'reach.c',
  'session.c',
  'watch.c',
)
command_dependencies = [gmc_dep, cgraph]
subdir('explore')

gmc_command = executable(
  'gmc',
  command_sources,
  dependencies: command_dependencies,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
meson.override_find_program('gmc', gmc_command)
install_man('gmc.1')
