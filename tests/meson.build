cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Tests link the library's objects, so they may use private headers too.
test_dep = declare_dependency(
  include_directories: include_directories('.'),
  compile_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [cmocka, internals_dep],
)

subdir('core')
subdir('logic')
subdir('formats')
subdir('catalogue')
subdir('symbolic')
subdir('smv')
subdir('smcdel')
subdir('explore')
subdir('command')
subdir('faults')
subdir('fuzz')
subdir('packaging')
subdir('bench')
