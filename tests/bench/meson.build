executable('measure', 'measure.c')
executable('generate', 'generate.c')
executable('preimage', 'preimage.c', dependencies: gmc_dep)
executable('explain_cost', 'explain_cost.c', dependencies: gmc_dep)
