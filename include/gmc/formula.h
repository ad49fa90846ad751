#ifndef GMC_FORMULA_H
#define GMC_FORMULA_H
#endif
