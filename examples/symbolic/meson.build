test(
  'philosophers',
  executable('philosophers', 'philosophers.c', dependencies: gmc_dep),
  args: '100',
  suite: 'examples',
)
