if host_machine.system() != 'linux'
  error('libgmc makes a private copy of BuDDy with GNU binutils, which is known to work only on Linux')
endif

ld = find_program('ld')
objcopy = find_program('objcopy')
buddy_archive = run_command(cc.cmd_array(), '-print-file-name=libbdd.a', check: true).stdout().strip()
if not import('fs').is_file(buddy_archive) or not cc.has_header('bdd.h')
  error('libgmc needs BuDDy 2.4 as a static library (Debian: libbdd-dev)')
endif

private_buddy = custom_target(
  input: buddy_archive,
  output: 'private-buddy.o',
  command: [find_program('make-private-buddy'), find_program('ar'), ld, objcopy, '@INPUT@', '@OUTPUT@'],
)

sources += files(
  'buddy.c',
  'copies.c',
  'dd.c',
  'draft.c',
  'engine.c',
  'junction.c',
  'listed_space.c',
  'moves.c',
  'numbering.c',
  'pairs.c',
  'product.c',
  'reorder.c',
  'sift.c',
  'sweep.c',
)

subdir('symbolic')
