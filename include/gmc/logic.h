#ifndef GMC_LOGIC_H
#define GMC_LOGIC_H
#endif
