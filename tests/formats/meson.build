foreach name : ['builder', 'json', 'aut', 'files']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: test_dep), suite: 'formats')
endforeach
