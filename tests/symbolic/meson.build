foreach name : ['builder', 'diagrams', 'hazards', 'numbering', 'relations', 'terms']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: test_dep),
    suite: 'symbolic',
  )
endforeach
