foreach name : ['callbacks', 'formulas', 'limits', 'mcf', 'neat', 'round_trips', 'tables']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: test_dep),
    suite: 'logic',
    timeout: 120,
  )
endforeach
