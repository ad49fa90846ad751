executable('measure', 'measure.c')
executable('generate', 'generate.c')
executable('preimage', 'preimage.c', dependencies: gmc_dep)
