sources += files(
  'assign.c',
  'atoms.c',
  'entity.c',
  'flatten.c',
  'hazard.c',
  'lookup.c',
  'operators.c',
  'read.c',
  'specification.c',
  'syntax.c',
  'translate.c',
)

sources += custom_target(
  input: 'grammar.y',
  output: ['grammar.c', 'grammar.h'],
  command: [find_program('bison'), '--defines=@OUTPUT1@', '--output=@OUTPUT0@', '@INPUT@'],
)

sources += custom_target(
  input: 'lexer.re',
  output: 'lexer.c',
  command: [find_program('re2c'), '--no-generation-date', '--output', '@OUTPUT@', '@INPUT@'],
)
