python = find_program('python3')

test('layers', python, args: files('test_layers.py'), suite: 'project')
