replay = static_library('replay', 'replay.c', dependencies: test_dep)

foreach name, helpers : {
  'core': declare_dependency(link_with: core_oracle),
  'draw': declare_dependency(),
  'opening': declare_dependency(link_with: random_programs),
  'shipped': textbook_dep,
  'traces': declare_dependency(link_with: random_programs),
}
  program = executable(
    'explore_' + name,
    'test_' + name + '.c',
    link_with: replay,
    dependencies: [test_dep, helpers],
  )
  test('explore-' + name, program, suite: 'explore', timeout: 300)
endforeach

test(
  'explore-commands',
  find_program('python3'),
  args: ['-B', files('test_commands.py')],
  env: {
    'GMC': gmc_command.full_path(),
    'PYTHONPATH': meson.project_source_root() / 'tests/command',
  },
  depends: gmc_command,
  suite: 'explore',
)

subdir('search')
