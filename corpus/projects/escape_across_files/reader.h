#ifndef READER_H
#define READER_H

void fail(void);
void read_list(int n, unsigned *sum);
void read_value(int n, unsigned *sum);

#endif
