# C types for ceiling.py. board.pxd explains the notation.
cimport cython
from cpmodel.dfs.board cimport Board
from cpmodel.dfs.plain cimport Propagate

cdef unsigned char[512] LARGEST, SMALLEST

cdef class Ceiling(Propagate):
    @cython.locals(bound=cython.longlong, weight=cython.longlong, cell=int, digits=int,
                   best_digit=int)
    cdef bint prunes(self, Board board)
