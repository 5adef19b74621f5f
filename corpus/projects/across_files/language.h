#ifndef LANGUAGE_H
#define LANGUAGE_H

unsigned statement(int n);
double expression(int n, unsigned bias);

#endif
