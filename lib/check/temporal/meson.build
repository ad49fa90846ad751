sources += files(
  'compute.c',
  'encoding.c',
  'fair.c',
  'fair_logic.c',
  'fair_model.c',
  'invariant.c',
  'linear.c',
  'product.c',
  'product_listed.c',
  'product_symbolic.c',
  'spec.c',
  'tableau.c',
)
