// iso_map applies ISO_MAP, such as iso_j0f, to an array. Each work-item moves 16
// bytes at a time, which a GPU needs to reach its memory bandwidth. A group
// takes a share of consecutive chunks, long enough to pay for staging the tables.

#ifdef ISO_F64
typedef double2 iso_chunk, iso_params;
#else
typedef float4 iso_chunk;
typedef float2 iso_params;
#endif

#if ISO_PARAMS == 0
#define ISO_APPLY(x) ISO_MAP(x)
#elif ISO_PARAMS == 1
#define ISO_APPLY(x) ISO_MAP(x, params.s0)
#else
#define ISO_APPLY(x) ISO_MAP(x, params.s0, params.s1)
#endif

__kernel void iso_map(__global iso_chunk *dst, __global const iso_chunk *src, uint chunks, uint share, iso_params params) {
    const uint first = get_group_id(0) * share, end = min(first + share, chunks), step = get_local_size(0);
    uint i = first + get_local_id(0);
    // Each chunk is fetched one turn early, to hide the latency of memory.
    iso_chunk next = i < end ? src[i] : (iso_chunk)0;
    ISO_STAGE(ISO_MAP);
    for (; i < end; i += step) {
        const iso_chunk x = next;
        if (i + step < end) next = src[i + step];
#if defined(ISO_COMPLEX) && defined(ISO_F64)
        dst[i] = ISO_APPLY(x);
#elif defined(ISO_COMPLEX) || defined(ISO_F64)
        dst[i] = (iso_chunk)(ISO_APPLY(x.lo), ISO_APPLY(x.hi));
#else
        dst[i] = (iso_chunk)(ISO_APPLY(x.s0), ISO_APPLY(x.s1), ISO_APPLY(x.s2), ISO_APPLY(x.s3));
#endif
    }
}
