cgraph = dependency('libcgraph', required: false, include_type: 'system')

command_sources = files(
  'arguments.c',
  'check.c',
  'convert.c',
  cgraph.found() ? ['dot.c', 'dot_graph.c'] : 'no_dot.c',
  'help.c',
  'inputs.c',
  'logics.c',
  'main.c',
  'output.c',
  'reach.c',
  'session.c',
  'watch.c',
)
command_dependencies = [libraries, cgraph]
if cgraph.found() and cc.has_member('Agdisc_t', 'mem', prefix: '#include <cgraph.h>', dependencies: cgraph)
  command_dependencies += declare_dependency(compile_args: '-DCGRAPH_TAKES_AN_ALLOCATOR')
endif
subdir('explore')

# Linked statically, since loading libraries is most of the time of a small check.
gmc_command = executable(
  'gmc',
  command_sources,
  include_directories: public_headers,
  link_with: libgmc_static,
  dependencies: command_dependencies,
  install: true,
)
meson.override_find_program('gmc', gmc_command)
install_man('gmc.1')
