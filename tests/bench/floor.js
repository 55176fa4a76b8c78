// The least that any action could do: no gateway, no token check, no rules. One trivial read and one trivial write.
/* global fetch, Response */
export default {
  async fetch(request, env) {
    const { id } = await request.json();
    const call = async (name) => {
      const headers = { apikey: env.SUPABASE_SECRET_KEY, 'content-type': 'application/json' };
      const response = await fetch(`${env.SUPABASE_URL}/rest/v1/rpc/${name}`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ p_id: id }),
      });
      return response.json();
    };
    const before = await call('floor_read');
    return Response.json({ success: (await call('floor_write')) > before });
  },
};
