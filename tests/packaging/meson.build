# The checks of the installed library run from bindings/test.
test('guard', executable('test_guard', 'test_guard.c', dependencies: test_dep), suite: 'packaging')
test('layers', find_program('python3'), args: files('test_layers.py'), suite: 'packaging')
