python = find_program('python3')

foreach name : ['check', 'commands', 'limits', 'manual', 'search']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'GMC': gmc_command.full_path()},
    depends: gmc_command,
    suite: 'command',
  )
endforeach
