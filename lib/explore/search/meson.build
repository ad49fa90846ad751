sources += files(
  'by_bdds.c',
  'by_gates.c',
  'candidate.c',
  'facts.c',
  'family.c',
  'gate_engine.c',
  'paths.c',
  'question.c',
  'search.c',
  'solve.c',
)
