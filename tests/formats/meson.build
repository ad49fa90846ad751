foreach name : ['builder', 'json', 'aut', 'files']
  test(name, executable(name + '_test', name + '_test.c', dependencies: test_dep), suite: 'formats')
endforeach
