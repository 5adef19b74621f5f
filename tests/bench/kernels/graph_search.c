/* Depth-first search of a random graph, numbering vertices as they finish.
 *
 * small: 12
 * large: 300000 deep
 */
#include "../kernel.h"

enum { DEGREE = 4 };

typedef struct Vertex {
    int neighbours[DEGREE];
    int mark, finished;
} Vertex;

void search(Vertex *graph, int at, int mark, int *clock)
{
    graph[at].mark = mark;
    for (int i = 0; i < DEGREE; i++) {
        int next = graph[at].neighbours[i];
        if (graph[next].mark != mark)
            search(graph, next, mark, clock);
    }
    graph[at].finished = (*clock)++;
}

void *prepare(int size)
{
    Vertex *graph = allocate(size, sizeof *graph);
    for (int i = 0; i < size * DEGREE; i++)
        graph[i / DEGREE].neighbours[i % DEGREE] = (int)(scramble(i + 1) % size);
    return graph;
}

unsigned long run(void *input, int size)
{
    Vertex *graph = input;
    int clock = 0;
    search(graph, 0, graph->mark + 1, &clock);
    return clock + graph[size / 2].finished;
}
