#ifndef MODEL_H
#define MODEL_H

void advance(unsigned *cells, int n, unsigned seed);
void step(unsigned *cells, int n, int number);

#endif
