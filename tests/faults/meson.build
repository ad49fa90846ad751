scenarios = static_library('scenarios', 'run.c', 'scripts.c', dependencies: test_dep)

foreach name : ['limits', 'misuse', 'recovery', 'threads']
  program = executable('test_' + name, 'test_' + name + '.c', link_with: scenarios, dependencies: test_dep)
  test(name, program, suite: 'faults', timeout: 300)
endforeach
