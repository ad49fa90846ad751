"""Small, ordinary SMV models of any size, for smv_families.py."""

from collections.abc import Callable, Iterable


def lines(parts: Iterable[str]) -> str:
    return "".join(f"{part}\n" for part in parts)


def counter(bits: int) -> str:
    """A counter that wraps, so its reachable states take a step each."""
    top = 2**bits - 1
    return f"""MODULE main
VAR x : 0..{top};
ASSIGN init(x) := 0; next(x) := x = {top} ? 0 : x + 1;
SPEC AG EF x = 0
SPEC AG AF x = {top}
SPEC AG x != {top - 1}
"""


def ripple_counter(bits: int) -> str:
    """A counter of cells that may pause, in LTL."""
    cells = lines(f"c{i} : cell({f'c{i - 1}.carry' if i else 'go'});" for i in range(bits))
    return f"""MODULE cell(carry_in)
VAR value : boolean;
ASSIGN init(value) := FALSE; next(value) := value xor carry_in;
DEFINE carry := value & carry_in;
MODULE main
VAR go : boolean; {cells}
FAIRNESS go
LTLSPEC G F c{bits - 1}.carry
LTLSPEC G (c{bits - 1}.value -> c{bits - 1}.value U c{bits - 1}.carry)
"""


def timer(bits: int) -> str:
    """A watchdog, whose count a controller starts and stops."""
    top = 2**bits - 3
    return f"""MODULE main
VAR mode : {{idle, busy, late}}; start : boolean; done : boolean; ticks : 0..{top};
ASSIGN init(mode) := idle; init(ticks) := 0;
next(mode) := case mode = idle & start : busy; mode = busy & done : idle;
  mode = busy & ticks = {top} : late; mode = late : idle; TRUE : mode; esac;
next(ticks) := mode = busy & ticks < {top} ? ticks + 1 : 0;
SPEC AG (mode = busy -> AF mode = idle)
SPEC EF mode = late
LTLSPEC G (mode = busy & G !done -> F mode = late)
"""


def gcd(bits: int) -> str:
    """Euclid's algorithm by subtraction, from any two numbers."""
    return f"""MODULE main
VAR a : 0..{2**bits - 1}; b : 0..{2**bits - 1};
ASSIGN next(a) := a > b ? a - b : a; next(b) := b > a ? b - a : b;
INIT a > 0 & b > 0
SPEC AF a = b
SPEC AG a > 0
"""


def semaphore(n: int) -> str:
    """Fair processes that share a lock."""
    users = lines(f"p{i} : process user(lock);" for i in range(n))
    return f"""MODULE user(lock)
VAR at : {{idle, entering, critical, exiting}};
ASSIGN init(at) := idle;
next(at) := case at = idle : {{idle, entering}}; at = entering & !lock : critical;
  at = critical : {{critical, exiting}}; at = exiting : idle; TRUE : at; esac;
next(lock) := case at = entering : TRUE; at = exiting : FALSE; TRUE : lock; esac;
FAIRNESS running
MODULE main
VAR lock : boolean; {users}
ASSIGN init(lock) := FALSE;
SPEC AG !(p0.at = critical & p1.at = critical)
SPEC AG (p0.at = entering -> AF p0.at = critical)
LTLSPEC G (p0.at = exiting -> F p0.at = idle)
"""


def token_ring(n: int) -> str:
    """Fair processes that pass a token on."""
    nodes = lines(f"n{i} : process node(token, {i}, {(i + 1) % n});" for i in range(n))
    return f"""MODULE node(token, me, after)
VAR at : {{idle, waiting, critical}};
ASSIGN init(at) := idle;
next(at) := case at = idle : {{idle, waiting}}; at = waiting & token = me : critical;
  at = critical : idle; TRUE : at; esac;
next(token) := token = me & at != waiting ? after : token;
FAIRNESS running
MODULE main
VAR token : 0..{n - 1}; {nodes}
ASSIGN init(token) := 0;
SPEC AG !(n0.at = critical & n1.at = critical)
SPEC AG (n0.at = waiting -> AF n0.at = critical)
"""


def philosophers(n: int) -> str:
    """They may deadlock, and none eats for ever."""
    seats = lines(f"f{i} : boolean; p{i} : process diner(f{i}, f{(i + 1) % n});" for i in range(n))
    return f"""MODULE diner(left, right)
VAR at : {{thinking, hungry, holding, eating}};
ASSIGN init(at) := thinking; init(left) := FALSE;
next(at) := case at = thinking : {{thinking, hungry}}; at = hungry & !left : holding;
  at = holding & !right : eating; at = eating : {{eating, thinking}}; TRUE : at; esac;
next(left) := case at = hungry : TRUE; at = eating : next(at) = eating; TRUE : left; esac;
next(right) := case at = holding : TRUE; at = eating : next(at) = eating; TRUE : right; esac;
FAIRNESS running
FAIRNESS at != eating
MODULE main
VAR {seats}
SPEC AG !(p0.at = eating & p1.at = eating)
SPEC AG (p0.at = hungry -> AF p0.at = eating)
"""


def ring_buffer(n: int) -> str:
    """A queue in an array of three-bit items."""
    cells = lines(f"init(items[{i}]) := 0; next(items[{i}]) := puts & tail = {i} ? item : "
                  f"items[{i}];" for i in range(n))
    return f"""MODULE main
VAR items : array 0..{n - 1} of 0..7; head : 0..{n - 1}; tail : 0..{n - 1}; size : 0..{n};
  wish : {{put, get, none}}; item : 0..7;
DEFINE puts := wish = put & size < {n}; gets := wish = get & size > 0;
ASSIGN init(head) := 0; init(tail) := 0; init(size) := 0; {cells}
next(head) := gets ? (head + 1) mod {n} : head; next(tail) := puts ? (tail + 1) mod {n} : tail;
next(size) := case puts : size + 1; gets : size - 1; TRUE : size; esac;
SPEC AG (head + size) mod {n} = tail
SPEC AG (puts & item = 5 -> EF (gets & items[head] = 5))
"""


def bubble_sort(n: int) -> str:
    """Neighbours in an array are swapped, round and round."""
    cells = lines(f"next(a[{i}]) := case "
                  + (f"at = {i} : min(a[{i}], a[{i + 1}]); " if i < n - 1 else "")
                  + (f"at = {i - 1} : max(a[{i - 1}], a[{i}]); " if i else "")
                  + f"TRUE : a[{i}]; esac;" for i in range(n))
    return f"""MODULE main
VAR a : array 0..{n - 1} of 0..7; at : 0..{n - 2};
ASSIGN init(at) := 0; next(at) := (at + 1) mod {n - 1}; {cells}
SPEC AF AG ({" & ".join(f"a[{i}] <= a[{i + 1}]" for i in range(n - 1))})
"""


def shift_register(n: int) -> str:
    """Bytes move along while it is enabled."""
    stages = lines(f"init(r[{i}]) := 0ud8_0; next(r[{i}]) := on ? {f'r[{i - 1}]' if i else 'x'}"
                   f" : r[{i}];" for i in range(n))
    return f"""MODULE main
VAR on : boolean; x : word[8]; r : array 0..{n - 1} of word[8];
ASSIGN {stages}
FAIRNESS on
SPEC AG (r[0] = 0ud8_77 -> AF r[{n - 1}] = 0ud8_77)
"""


def feedback_register(bits: int) -> str:
    """A linear feedback shift register, whose states come in no order."""
    return f"""MODULE main
VAR r : word[{bits}];
ASSIGN init(r) := 0ud{bits}_1;
next(r) := r[{bits - 2}:0] :: (r[{bits - 1}:{bits - 1}] xor r[0:0]);
SPEC AG r != 0ud{bits}_0
SPEC AG AF r = 0ud{bits}_1
"""


def arbiter(n: int) -> str:
    """A synchronous daisy chain, in which a circling token overrides the priorities."""
    urgent = " | ".join(f"c{i}.urgent" for i in range(n))
    cells = lines(f"c{i} : cell(c{(i - 1) % n}.token, {'TRUE' if i == 0 else 'FALSE'}, "
                  f"{f'c{i - 1}.passes' if i else f'!({urgent})'});" for i in range(n))
    return f"""MODULE cell(token_in, is_first, offered)
VAR asks : boolean; token : boolean; waits : boolean;
ASSIGN init(token) := is_first; next(token) := token_in;
init(waits) := FALSE; next(waits) := asks & (waits | token);
DEFINE urgent := waits & token; granted := asks & (urgent | offered); passes := offered & !asks;
MODULE main
VAR {cells}
SPEC AG !(c0.granted & c{n - 1}.granted)
SPEC AG AF (c{n - 1}.asks -> c{n - 1}.granted)
LTLSPEC G (c1.asks -> c1.asks U (c1.granted | !c1.asks))
"""


def accumulator(bits: int) -> str:
    """Word arithmetic on two registers."""
    return f"""MODULE main
VAR op : {{add, sub, flip, swap}}; x : word[{bits}]; a : word[{bits}]; b : word[{bits}];
ASSIGN init(a) := 0ud{bits}_0; init(b) := 0ud{bits}_0;
next(a) := case op = add : a + x; op = sub : a - b; op = flip : a xor x; TRUE : b; esac;
next(b) := op = swap ? a : b;
SPEC AG EF a + b = 0ud{bits}_7
LTLSPEC G (op = sub & a = b -> X a = 0ud{bits}_0)
"""


def multiplier(bits: int) -> str:
    """Multiplication by shifts and additions."""
    wide = 2 * bits
    return f"""MODULE main
FROZENVAR x : word[{bits}]; y : word[{bits}];
VAR a : word[{wide}]; b : word[{bits}]; sum : word[{wide}];
ASSIGN init(a) := extend(x, {bits}); init(b) := y; init(sum) := 0ud{wide}_0;
next(a) := a << 1; next(b) := b >> 1; next(sum) := bool(b[0:0]) ? sum + a : sum;
SPEC AG (b = 0ud{bits}_0 -> sum = extend(x, {bits}) * extend(y, {bits}))
SPEC AF b = 0ud{bits}_0
"""


def lift(floors: int) -> str:
    """A lift that sweeps up and down while there are calls."""
    calls = lines(f"init(call[{i}]) := FALSE; next(call[{i}]) := case at = {i} : FALSE; "
                  f"call[{i}] : TRUE; TRUE : {{FALSE, TRUE}}; esac;" for i in range(floors))
    return f"""MODULE main
VAR at : 0..{floors - 1}; up : boolean; call : array 0..{floors - 1} of boolean;
DEFINE above := {" | ".join(f"call[{i}] & at < {i}" for i in range(floors))};
  below := {" | ".join(f"call[{i}] & at > {i}" for i in range(floors))};
ASSIGN init(at) := 0; {calls}
next(up) := up ? above | !below : above & !below;
next(at) := case up & above : at + 1; !up & below : at - 1; TRUE : at; esac;
SPEC AG (call[0] -> AF at = 0)
LTLSPEC G (call[{floors - 1}] -> F at = {floors - 1})
"""


def scheduler(n: int) -> str:
    """Periodic tasks by priority. Their periods make the reachable states deep and irregular."""
    tasks = lines(f"VAR t{i} : 0..{4 * i + 6}; work{i} : 0..2; ASSIGN init(t{i}) := 0; "
                  f"init(work{i}) := 0; next(t{i}) := (t{i} + 1) mod {4 * i + 7}; "
                  f"next(work{i}) := case t{i} = 0 : {{1, 2}}; work{i} > 0"
                  + "".join(f" & work{j} = 0" for j in range(i))
                  + f" : work{i} - 1; TRUE : work{i}; esac;" for i in range(n))
    return f"""MODULE main
{tasks}
SPEC AG (t{n - 1} = 0 -> work{n - 1} = 0)
SPEC AG AF work{n - 1} = 0
"""


def traffic_lights(n: int) -> str:
    """A ring of timed lights, each of which waits for the one before it."""
    lights = lines(f"l{i} : light(l{(i - 1) % n}.colour);" for i in range(n))
    return f"""MODULE light(other)
VAR colour : {{red, green, yellow}}; t : 0..7; car : boolean;
ASSIGN init(colour) := red; init(t) := 0;
next(colour) := case colour = red & t = 7 & car & other != green : green;
  colour = green & t = 5 : yellow; colour = yellow & t = 2 : red; TRUE : colour; esac;
next(t) := next(colour) != colour ? 0 : min(t + 1, 7);
MODULE main
VAR {lights}
SPEC AG (l0.colour = red -> EF l0.colour = green)
LTLSPEC G (l1.colour = green -> F l1.colour = red)
"""


def caches(n: int) -> str:
    """The MESI protocol on one line of memory."""
    shared = [" | ".join(f"c{j}.line != invalid" for j in range(n) if j != i) for i in range(n)]
    members = lines(f"c{i} : cache(who = {i}, op, {shared[i]});" for i in range(n))
    return f"""MODULE cache(is_mine, op, is_shared)
VAR line : {{modified, exclusive, shared, invalid}};
ASSIGN init(line) := invalid;
next(line) := case op = store : is_mine ? modified : invalid; is_mine & op = evict : invalid;
  is_mine & line = invalid : is_shared ? shared : exclusive;
  !is_mine & op = load & line != invalid : shared; TRUE : line; esac;
MODULE main
VAR who : 0..{n - 1}; op : {{load, store, evict}}; {members}
SPEC AG (c0.line = modified -> c1.line = invalid)
SPEC AG EF c0.line = exclusive
"""


SHAPES: list[tuple[Callable[[int], str], list[int]]] = [
    (counter, [12, 16, 24]), (ripple_counter, [12, 16, 24]), (timer, [10, 16, 24]),
    (gcd, [6, 8, 10]), (semaphore, [30, 100, 300]), (token_ring, [10, 30, 100]),
    (philosophers, [10, 30, 100]), (ring_buffer, [8, 16, 32]), (bubble_sort, [6, 8, 12]),
    (shift_register, [4, 16, 64]), (feedback_register, [7, 15, 22]), (arbiter, [20, 60, 200]),
    (accumulator, [8, 16, 32]), (multiplier, [4, 6, 8]), (lift, [10, 30, 100]),
    (scheduler, [3, 4, 6]), (traffic_lights, [4, 12, 24]), (caches, [10, 40, 80])]
