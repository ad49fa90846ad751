foreach name : ['refute', 'valid', 'exhaustive']
  test(
    'search-' + name,
    executable('search_' + name, 'test_' + name + '.c', dependencies: test_dep),
    suite: 'explore',
  )
endforeach
