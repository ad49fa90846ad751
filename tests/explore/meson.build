replay = static_library('replay', 'replay.c', dependencies: test_dep)

foreach name, helpers : {
  'core': declare_dependency(link_with: core_oracle),
  'shipped': textbook_dep,
  'traces': declare_dependency(link_with: random_programs),
}
  program = executable(
    'explore_' + name,
    'test_' + name + '.c',
    link_with: replay,
    dependencies: [test_dep, helpers],
  )
  test('explain-' + name, program, suite: 'explore', timeout: 300)
endforeach

subdir('search')
