sources += files('forms.c', 'lexer.c', 'parser.c', 'queries.c', 'read.c', 'terms.c')
