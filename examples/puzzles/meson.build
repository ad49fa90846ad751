foreach name : ['cheryls_birthday', 'dining_cryptographers', 'muddy_children', 'sum_and_product']
  test(name, executable(name, name + '.c', 'puzzle.c', dependencies: gmc_dep), suite: 'examples')
endforeach
