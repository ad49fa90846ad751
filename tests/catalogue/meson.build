textbook_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'textbook',
    'textbook/classical.c',
    'textbook/constructive.c',
    'textbook/dynamic.c',
    'textbook/epistemic.c',
    'textbook/higher_order.c',
    'textbook/library.c',
    'textbook/phrase.c',
    'textbook/shelf.c',
    'textbook/temporal.c',
    'textbook/world.c',
    dependencies: test_dep.partial_dependency(compile_args: true, includes: true),
  ),
  dependencies: test_dep,
)

test_clauses = executable('test_clauses', 'test_clauses.c', dependencies: textbook_dep)
foreach family, logics : {
  'classical': ['prop', 'km', 'kt', 's4', 'graded', 'hybrid'],
  'dynamic': ['pdl', 'mu'],
  'epistemic': ['s5', 'pal', 'plausibility'],
  'constructive': ['ipc', 'biint', 'jm', 'ck', 'relevance'],
  'temporal': ['tense', 'ctl', 'spatial'],
  'higher-order': ['neighbourhood', 'counterfactual', 'coalition', 'atl'],
}
  test(family + '-logics', test_clauses, args: logics, suite: 'catalogue')
endforeach

foreach name : ['conditions', 'overlaps']
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name), dependencies: textbook_dep),
    suite: 'catalogue',
  )
endforeach

test(
  'pages',
  find_program('python3'),
  args: [files('../docs/run_pages.py'), gmc_command],
  suite: 'docs',
)
