foreach name : ['read', 'random']
  test(
    'smcdel-' + name,
    executable('smcdel_' + name + '_test', name + '_test.c', dependencies: test_dep),
    suite: 'smcdel',
  )
endforeach
