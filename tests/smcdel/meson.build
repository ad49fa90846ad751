foreach name : ['read', 'random']
  test(
    'smcdel-' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: test_dep),
    suite: 'smcdel',
  )
endforeach
