#ifndef GMC_MODEL_H
#define GMC_MODEL_H
#endif
