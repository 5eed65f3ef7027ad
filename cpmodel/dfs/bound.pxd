# C types for bound.py.
cimport cython
from libc cimport math
from cpmodel.dfs.board cimport Board
from cpmodel.dfs.plain cimport Propagate
from cpmodel.dfs.prices cimport Prices

cdef long long[81] NO_WEIGHTS
cdef double MARGIN, COOLING, WARM, COLDEST
cdef int FIRST_PATIENCE, CUT_SHORT

cdef class Bound(Propagate):
    cdef Prices prices
    cdef double mean_weight
    cdef long long[81] failures
    cdef long long last_completion, last_node, restart_node
    cdef int restarts

    @cython.locals(board=Board, patience=cython.longlong)
    cpdef run(self, puzzle)
    cdef int attempt(self, Board board, long long nodes)
    @cython.locals(
        branches=int, effort=int, bound=double, k=int, cell=int, digit=int, child=Board, below=int,
        own_prices=double[324],
    )
    cdef int branch(self, Board board, bint at_root)
    @cython.final
    cdef bint rules_out(self, double bound) noexcept
    @cython.locals(bound=double, before=double)
    cdef double cool(self, double temperature, double coldest, int sweeps) noexcept
    @cython.locals(prices=Prices, _=int)
    cdef bint refutes(self, Board board)
    @cython.locals(k=int, hopeless=bint)
    cdef bint drop_hopeless(self, Board board, double bound) noexcept
    @cython.locals(chosen=int, most=double, k=int, cell=int, digit=int, merit=double)
    cdef int choose_candidate(self, Board board) noexcept
    @cython.locals(cell=int)
    cdef bint score_is_settled(self, Board board) noexcept
    @cython.locals(score=cython.longlong)
    cdef bint finish(self, Board board)
    cdef bint spell(self, Board board, int completions, int nodes)
    cdef bint gives_up(self) noexcept
