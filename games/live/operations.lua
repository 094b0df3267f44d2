-- Runs a batch of live store operations atomically. ARGV[1] is a JSON list of [name, ...arguments]
-- and the reply a JSON list of their results: one value each way spares the client most of its work.
-- A record is a list: its header, then "<stamp> <text>" for each entry.

local PREFIX = "pyramid:"
local clock = redis.call("TIME")
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local function whole(number) return string.format("%d", number) end
local function record(key) return PREFIX .. "record:" .. key end
local function agenda(name) return PREFIX .. "agenda:" .. name end
local function held(key) return PREFIX .. "held:" .. key end
local function version_of(key) return redis.call("LLEN", record(key)) - 1 end

local operations = {}

function operations.now()
  return now
end

function operations.create(key, header, due, entries)
  if version_of(key) >= 0 then return false end
  redis.call("RPUSH", record(key), header, unpack(entries))
  redis.call("ZADD", agenda("deadlines"), whole(due), key)
  return true
end

function operations.header(key)
  return redis.call("LINDEX", record(key), 0) or cjson.null
end

function operations.amend(key, old_header, header, due)
  if operations.header(key) ~= old_header then return false end
  redis.call("LSET", record(key), 0, header)
  redis.call("ZADD", agenda("deadlines"), whole(due), key)
  return true
end

function operations.read(wanted)
  local tails = {}
  for key, since in pairs(wanted) do
    local version = version_of(key)
    if version > since or (version == 0 and since == 0) then
      local header = redis.call("LINDEX", record(key), 0)
      tails[key] = {version, header, redis.call("LRANGE", record(key), since + 1, -1)}
    elseif version >= 0 then
      tails[key] = {version, "", {}}
    end
  end
  return {now, tails}
end

function operations.append(key, version, text, before, is_ending, header, due)
  if version < 0 or version_of(key) ~= version or (before > 0 and now >= before) then
    return cjson.null
  end
  redis.call("RPUSH", record(key), whole(now) .. " " .. text)
  if header ~= "" then redis.call("LSET", record(key), 0, header) end
  if is_ending then redis.call("ZADD", agenda("results"), whole(now), key) end
  if due > 0 then redis.call("ZADD", agenda("deadlines"), whole(due), key) end
  return now
end

function operations.delete(key, version)
  if version == cjson.null or version == version_of(key) then
    redis.call("DEL", record(key))
    redis.call("ZREM", agenda("deadlines"), key)
    redis.call("ZREM", agenda("results"), key)
  end
  return true
end

function operations.claim(name, limit, lease_ms)
  local keys = redis.call("ZRANGEBYSCORE", agenda(name), "-inf", whole(now), "LIMIT", 0, limit)
  for _, key in ipairs(keys) do
    redis.call("ZADD", agenda(name), whole(now + lease_ms), key)
  end
  return keys
end

function operations.schedule(name, key, due, version)
  local current = version_of(key)
  if current < 0 or (version ~= cjson.null and version ~= current) then return false end
  if due == cjson.null then
    return redis.call("ZREM", agenda(name), key)
  end
  return redis.call("ZADD", agenda(name), whole(due), key)
end

function operations.scheduled(name)
  return redis.call("ZRANGE", agenda(name), 0, -1)
end

function operations.count(name)
  return redis.call("ZCARD", agenda(name))
end

function operations.hold(key, members, ms, limit)
  redis.call("ZREMRANGEBYSCORE", held(key), "-inf", whole(now))
  if limit > 0 and redis.call("ZCARD", held(key)) >= limit then return false end
  for _, member in ipairs(members) do
    redis.call("ZADD", held(key), whole(now + ms), member)
  end
  if redis.call("PTTL", held(key)) <= ms then redis.call("PEXPIRE", held(key), whole(ms + 1)) end
  return true
end

function operations.holders(key)
  return redis.call("ZRANGEBYSCORE", held(key), "(" .. whole(now), "+inf")
end

local replies = {}
for index, request in ipairs(cjson.decode(ARGV[1])) do
  replies[index] = operations[request[1]](unpack(request, 2))
end
return cjson.encode(replies)
