-- Runs a batch of live store operations on one shard, atomically. One JSON value each way spares
-- the client most of its work.
--   KEYS   every key that the batch may touch
--   ARGV   the shard's prefix; a JSON list of [name, ...arguments]; the earliest that the time can
--          be; and how far ahead of this machine's clock that may be believed
--   reply  [the time, each operation's result, {its number: its error}]
-- A record is a list: its header, then "<stamp> <text>" for each entry.

local declared = {}
for _, key in ipairs(KEYS) do declared[key] = key end

local function named(name) return declared[ARGV[1] .. name] or error("undeclared key " .. name) end
local function whole(number) return string.format("%d", number) end
local function record(key) return named("record:" .. key) end
local function agenda(name) return named("agenda:" .. name) end
local function held(key) return named("held:" .. key) end

-- The latest stamp is stored, so that a new worker or a new primary does not go back in time.
local time = redis.call("TIME")
local machine = time[1] * 1000 + math.floor(time[2] / 1000)
local now, latest = machine, tonumber(redis.call("GET", named("clock"))) or 0
for _, least in ipairs({tonumber(ARGV[3]), latest}) do
  if least > now and least - machine <= tonumber(ARGV[4]) then now = least end
end

local function note_time()
  if latest ~= now then redis.call("SET", named("clock"), whole(now)) end
  latest = now
end

-- A full Redis refuses a script's first write if that may take memory, but not those after it. So
-- a removal goes first, and games can be finished and cleared away. Neither call changes anything.
local trial = redis.pcall("ZADD", agenda("deadlines"), "XX", 0, "")
local refusal = type(trial) == "table" and trial.err
local is_full = refusal and string.find(refusal, "OOM") ~= nil
if is_full then redis.call("ZREM", agenda("deadlines"), "") end

-- A key of another type reads as a record with a senseless header, which its reader sets aside.
local function version_of(key)
  local length = redis.pcall("LLEN", record(key))
  if type(length) == "number" then return length - 1 end
  if not string.find(length.err, "WRONGTYPE") then error(length) end
  return 0, true
end

local function unlist(key)
  redis.call("ZREM", agenda("deadlines"), key)
  redis.call("ZREM", agenda("results"), key)
end

local operations = {}

function operations.now()
  return now
end

function operations.has_room()
  if refusal and not is_full then error(refusal, 0) end
  return not is_full
end

function operations.create(key, header, due, entries)
  if version_of(key) >= 0 then return false end
  if is_full then error(refusal, 0) end
  redis.call("RPUSH", record(key), header, unpack(entries))
  redis.call("ZADD", agenda("deadlines"), whole(due), key)
  note_time()
  return true
end

function operations.header(key)
  local version, is_other_type = version_of(key)
  if version < 0 then return cjson.null end
  return is_other_type and "?" or redis.call("LINDEX", record(key), 0)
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
    local version, is_other_type = version_of(key)
    if is_other_type then
      tails[key] = {0, "?", {}}
    elseif version > since or (version == 0 and since == 0) then
      local header = redis.call("LINDEX", record(key), 0)
      tails[key] = {version, header, redis.call("LRANGE", record(key), since + 1, -1)}
    elseif version >= 0 then
      tails[key] = {version, "", {}}
    end
  end
  return {now, tails}
end

function operations.append(key, version, text, before, is_ending, header, due, not_before)
  local at = math.max(now, not_before)
  if version < 0 or version_of(key) ~= version or (before > 0 and at >= before) then
    return cjson.null
  end
  redis.call("RPUSH", record(key), whole(at) .. " " .. text)
  if header ~= "" then redis.call("LSET", record(key), 0, header) end
  if is_ending then redis.call("ZADD", agenda("results"), whole(now), key) end
  if due > 0 then redis.call("ZADD", agenda("deadlines"), whole(due), key) end
  note_time()
  return at
end

function operations.delete(key, version)
  if version == cjson.null or version == version_of(key) then
    redis.call("DEL", record(key))
    unlist(key)
  end
  return true
end

function operations.rename(key, new_key, due)
  if version_of(key) < 0 then return false end
  redis.call("RENAME", record(key), record(new_key))
  unlist(key)
  redis.call("ZADD", agenda("deadlines"), whole(due), new_key)
  return true
end

function operations.due(name, limit)
  return redis.call("ZRANGEBYSCORE", agenda(name), "-inf", whole(now), "WITHSCORES", "LIMIT", 0, limit)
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

function operations.publish(channels, message)
  for _, channel in ipairs(channels) do redis.call("PUBLISH", channel, message) end
  return true
end

local replies, errors = {}, {}
for index, request in ipairs(cjson.decode(ARGV[2])) do
  local is_done, reply = pcall(operations[request[1]], unpack(request, 2))
  if is_done then
    replies[index] = reply
  else
    replies[index] = cjson.null
    errors[tostring(index)] = type(reply) == "table" and reply.err or reply
  end
end
return cjson.encode({now, replies, errors})
