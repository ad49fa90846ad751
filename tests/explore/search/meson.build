foreach name : ['refute', 'valid', 'exhaustive']
  test(
    'search-' + name,
    executable('search_' + name + '_test', name + '_test.c', dependencies: test_dep),
    suite: 'explore',
  )
endforeach
