subdir('catalogue')

sources += custom_target(
  input: catalogue_tables,
  output: 'shipped.c',
  command: [find_program('embed-tables.py'), '@OUTPUT@', '@INPUT@'],
)

sources += files(
  'apply.c',
  'assemble.c',
  'body.c',
  'builder.c',
  'convert.c',
  'draft.c',
  'formula.c',
  'grammar.c',
  'inherit.c',
  'inspect.c',
  'lexer.c',
  'list.c',
  'load.c',
  'mcf.c',
  'mismatch.c',
  'neat.c',
  'parser.c',
  'signature.c',
  'table.c',
  'trial.c',
  'unparse.c',
  'write.c',
)
