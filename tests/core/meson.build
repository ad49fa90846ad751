core_oracle = static_library(
  'core-oracle',
  'oracle.c',
  'random_expr.c',
  'random_model.c',
  dependencies: test_dep,
)

foreach name : ['check', 'engines', 'large', 'worked']
  program = executable('test_' + name, 'test_' + name + '.c', link_with: core_oracle, dependencies: test_dep)
  test(name, program, suite: 'core', timeout: 300)
endforeach
