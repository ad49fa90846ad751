#ifndef GMC_SYMBOLIC_H
#define GMC_SYMBOLIC_H
#endif
