random_programs = static_library('random_programs', 'programs.c', dependencies: test_dep)
executable('print_program', 'print_program.c', link_with: random_programs)

foreach name : ['reader', 'temporal', 'lasso', 'random']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    dependencies: test_dep,
    link_with: random_programs,
  )
  test(name, program, suite: 'smv')
endforeach
