# C types for plain.py. board.pxd explains the notation.
cimport cython
from cpmodel.dfs.board cimport Board
from cpmodel.dfs.search cimport Search

cdef int[81][3] UNITS_OF
cdef int[10] MASK_OF
cdef unsigned char[512] SIZE, SMALLEST
cdef int EVERY_CANDIDATE, NO_CELL, MORE_THAN_ANY

cdef class Classic(Search):
    cdef int[81] grid
    cdef int[27] missing

    @cython.locals(cell=int, given=int)
    cpdef run(self, puzzle)

    @cython.locals(cell=int, candidates=int, digit=int)
    cdef void explore(self)

    @cython.locals(chosen=int, fewest=int, cell=int, unit=int)
    cdef int choose_cell(self) noexcept

    @cython.final
    @cython.locals(mask=int, unit=int)
    cdef void write(self, int cell, int digit) noexcept

    @cython.final
    @cython.locals(mask=int, unit=int)
    cdef void erase(self, int cell, int digit) noexcept

    @cython.final
    cdef int candidates(self, int cell) noexcept

    @cython.locals(score=cython.longlong, cell=int)
    cdef void score_completion(self)

cdef class Fewest(Classic):
    @cython.locals(chosen=int, fewest=int, row=int, column=int, box=int, cell=int, count=int)
    cdef int choose_cell(self) noexcept

cdef class Propagate(Search):
    @cython.locals(board=Board)
    cpdef run(self, puzzle)

    @cython.locals(cell=int, digit=int, child=Board)
    cdef bint explore(self, Board board)

    cdef bint prunes(self, Board board)

    @cython.locals(chosen=int, fewest=int, cell=int, count=int)
    cdef int choose_cell(self, Board board) noexcept

    @cython.locals(score=cython.longlong)
    cdef void score_completion(self, Board board)

    @cython.locals(score=cython.longlong, cell=int)
    cdef long long score_of(self, Board board) noexcept
