subdir('gmc')
subdir('symbolic')
subdir('puzzles')

foreach name : ['table', 'callbacks', 'reachability']
  test(
    name,
    executable(name, name + '.c', dependencies: gmc_dep),
    workdir: meson.project_source_root(),
    suite: 'examples',
  )
endforeach
