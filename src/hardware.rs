//! The few things that safe, portable Rust cannot ask of the machine. All of the crate's `unsafe`
//! is here, and each function has a portable path with the same result.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;

use std::mem::MaybeUninit;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

/// Evaluates `$body` with `$simd` as the best instruction set that `$level` has. On x86-64 those are
/// AVX-512, AVX2 and SSE2: `fearless_simd`'s own macro would also compile every kernel for SSE4.2,
/// which is the best set only of processors from before 2013.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        if let Some(token) = level.as_avx512() {
            $crate::hardware::dispatch!(@with token, $simd => $body)
        } else if let Some(token) = level.as_avx2() {
            $crate::hardware::dispatch!(@with token, $simd => $body)
        } else {
            let token = level.as_sse2().expect("every x86-64 processor has SSE2");
            $crate::hardware::dispatch!(@with token, $simd => $body)
        }
    }};
    (@with $token:ident, $simd:ident => $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $body)
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;

/// Pushes an item or not, without a branch that the processor would have to predict.
#[inline(always)]
pub(crate) fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = items.len() + usize::from(is_wanted);
    items.push(item);
    items.truncate(len);
}

/// Starts to fetch an item into the cache, if there is one.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address changes no state.
    unsafe {
        x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Zeroed memory that is read at random, on huge pages where the system has them: they spare most
/// page faults and misses in the address cache.
pub(crate) fn zeroed_table<T: Zeroable>(len: usize) -> Vec<T> {
    // A block that is more strictly aligned than this is cleared at once, so the advice has to come first.
    const USUAL_ALIGNMENT: usize = 16;
    let is_lazy = align_of::<T>() <= USUAL_ALIGNMENT;
    let mut table = if is_lazy { bytemuck::zeroed_vec(len) } else { Vec::with_capacity(len) };
    advise_huge_pages(&mut table);
    table.resize_with(len, T::zeroed);
    table
}

/// The same, but the `team` clears it. An allocator clears memory that it has used before on one thread.
pub(crate) fn zeroed_table_by<T: Zeroable + Send>(
    len: usize,
    team: &crate::limits::Team,
) -> Vec<T> {
    const PIECE_BYTES: usize = 1 << 20;
    if team.size() == 1 {
        return zeroed_table(len);
    }
    let mut table = Vec::with_capacity(len);
    advise_huge_pages(&mut table);
    let pieces = table.spare_capacity_mut()[..len].chunks_mut(PIECE_BYTES / size_of::<T>());
    team.for_each_mut(pieces, |_, piece| piece.fill_with(MaybeUninit::zeroed));
    // SAFETY: every piece has been filled with zeros, which are valid for a `Zeroable`.
    unsafe { table.set_len(len) };
    table
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables, clippy::ptr_arg))]
fn advise_huge_pages<T>(table: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = table.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes =
            (table.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range lies inside `table`, and this advice leaves its contents alone.
            unsafe {
                libc::madvise(start.wrapping_add(skipped).cast(), bytes, libc::MADV_HUGEPAGE)
            };
        }
    }
}

/// Asks the allocator to give its spare pages back to the system.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own locks, and touches no memory that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks the allocator to set no addresses aside for each thread: 64 MiB apiece, by default.
#[cfg(feature = "system")]
pub(crate) fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own lock, and only affects later allocations.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Asks the allocator to map each large block apart. It does so at first, but once one is freed it
/// takes the next from its heap, which is faster, and where huge pages keep freed memory in use.
#[cfg(feature = "system")]
pub(crate) fn map_large_blocks_apart() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own lock, and only affects later allocations.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Asks the allocator to keep what is freed, and to start on huge pages. A search of some milliseconds
/// otherwise spends a fifth of its time on page faults.
#[cfg(feature = "system")]
pub(crate) fn keep_a_warm_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const BYTES: i32 = 32 << 20;
        // SAFETY: it takes the allocator's own lock, and only affects later allocations.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, BYTES);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * BYTES);
            // Otherwise each thread's heap grows by a system call for every few pages.
            libc::mallopt(libc::M_TOP_PAD, BYTES);
        }
        // The advice stays with the addresses, which are handed out again.
        advise_huge_pages(&mut Vec::<u8>::with_capacity(BYTES as usize - (1 << 20)));
    }
}

/// The processor time that the calling thread has taken, where the system tells.
pub(crate) fn thread_time() -> Option<std::time::Duration> {
    processor_time(false)
}

/// The same for all the threads of the process.
pub(crate) fn process_time() -> Option<std::time::Duration> {
    processor_time(true)
}

#[cfg_attr(not(any(target_os = "linux", target_os = "macos", windows)), expect(unused_variables))]
fn processor_time(is_of_all: bool) -> Option<std::time::Duration> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        let clock =
            if is_of_all { libc::CLOCK_PROCESS_CPUTIME_ID } else { libc::CLOCK_THREAD_CPUTIME_ID };
        // SAFETY: it only writes to `time`.
        let is_known = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
        is_known.then(|| std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    #[cfg(windows)]
    {
        /// When it was created and ended, and its time in the kernel and outside it.
        type Time<'a> = &'a mut u64;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn GetCurrentThread() -> isize;
            safe fn GetCurrentProcess() -> isize;
            safe fn GetThreadTimes(thread: isize, _: Time, _: Time, _: Time, _: Time) -> i32;
            safe fn GetProcessTimes(process: isize, _: Time, _: Time, _: Time, _: Time) -> i32;
        }
        let [created, ended, kernel, user] = &mut [0; 4];
        let is_known = 0
            != match is_of_all {
                true => GetProcessTimes(GetCurrentProcess(), created, ended, kernel, user),
                false => GetThreadTimes(GetCurrentThread(), created, ended, kernel, user),
            };
        is_known.then(|| std::time::Duration::from_nanos(100 * (*kernel + *user)))
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
    None
}

/// Whether the process was started with this signal ignored, as `nohup` does for `SIGHUP`.
#[cfg(all(unix, feature = "cli"))]
pub(crate) fn is_signal_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only reads the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether lanes can be moved by a table. Where they cannot, a vector has four.
#[inline(always)]
pub(crate) fn has_shuffle<S: Simd>(simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    return S::u32s::LEN > 4 || !simd.level().is_fallback();
}

/// `table[index]` for each lane. An index past the end reads the last entry.
#[inline(always)]
pub(crate) fn gather<S: Simd>(simd: S, table: &[u32], indices: S::u32s) -> S::u32s {
    gather_words::<S, 4>(simd, bytemuck::cast_slice(table), indices)
}

/// The same for bytes. The table's last three bytes are padding, since whole words are read.
#[inline(always)]
pub(crate) fn gather_bytes<S: Simd>(simd: S, table: &[u8], indices: S::u32s) -> S::u32s {
    let words = gather_words::<S, 1>(simd, table, indices);
    if cfg!(target_endian = "little") { words & 0xff } else { words >> 24 }
}

/// The same for halves of words. The table's last entry is padding.
#[inline(always)]
pub(crate) fn gather_halves<S: Simd>(simd: S, table: &[u16], indices: S::u32s) -> S::u32s {
    let words = gather_words::<S, 2>(simd, bytemuck::cast_slice(table), indices);
    if cfg!(target_endian = "little") { words & 0xffff } else { words >> 16 }
}

#[inline(always)]
fn gather_words<S: Simd, const SCALE: i32>(simd: S, bytes: &[u8], indices: S::u32s) -> S::u32s {
    assert!((4..=i32::MAX as usize).contains(&bytes.len()));
    let indices = indices.min((bytes.len() as u32 - 4) / SCALE as u32);
    #[cfg(target_arch = "x86_64")]
    if S::u32s::LEN == 16 && simd.level().as_avx512().is_some() {
        let indices =
            bytemuck::pod_read_unaligned::<[u32; 16]>(bytemuck::cast_slice(indices.as_slice()));
        // SAFETY: the token proves that AVX-512 is there, and the indices were clamped above, so
        // each word lies inside `bytes`. Both arrays have the size of the register.
        let words: [u32; 16] = unsafe {
            let indices = std::mem::transmute::<[u32; 16], x86::__m512i>(indices);
            std::mem::transmute(x86::_mm512_i32gather_epi32::<SCALE>(
                indices,
                bytes.as_ptr().cast(),
            ))
        };
        return S::u32s::from_slice(simd, &words);
    }
    S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            // SAFETY: the indices were clamped above, so the word lies inside `bytes`.
            unsafe {
                let word = bytes.as_ptr().add(indices[lane] as usize * SCALE as usize);
                word.cast::<u32>().read_unaligned()
            }
        },
    )
}

/// Every instruction set that this machine can run, for tests of one kernel against another.
#[cfg(test)]
pub(crate) fn levels() -> Vec<fearless_simd::Level> {
    let best = fearless_simd::Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = best.as_avx2().map(Simd::level);
    #[cfg(not(target_arch = "x86_64"))]
    let between = None;
    [best, fearless_simd::Level::baseline()].into_iter().chain(between).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gathers_read_the_table_and_never_past_it() {
        #[inline(always)]
        fn check<S: Simd>(simd: S) {
            let indices = S::u32s::from_fn(simd, |lane| [2, 0, 3, u32::MAX][lane % 4]);
            assert_eq!(gather(simd, &[7, 8, 9], indices).as_slice()[..4], [9, 7, 9, 9]);
            let bytes = gather_bytes(simd, &[4, 5, 6, 0, 0, 0], indices);
            assert_eq!(bytes.as_slice()[..4], [6, 4, 6, 6]);
            let halves = gather_halves(simd, &[400, 500, 600, 0], indices);
            assert_eq!(halves.as_slice()[..4], [600, 400, 600, 600]);
        }
        for level in levels() {
            dispatch!(level, simd => check(simd));
        }
    }

    #[test]
    fn a_table_on_huge_pages_is_zeroed() {
        let table = zeroed_table::<u64>(1 << 20);
        prefetch(&table, table.len() - 1);
        assert!(table.iter().all(|&word| word == 0));
    }
}
