-- wrk's requests: each is a new invoice, drawn from the same names, dates and amounts as the stored ones.
-- One in ten has one of 200 common prices.
-- Arguments: a token, and a number that no earlier run on this folder has had.

local syllables = { "ba", "ker", "lin", "mo", "nor", "ost", "ru", "sta", "tal", "wei" }
local tenants = { "default", "Nord", "Süd" }
local count, run, headers = 0, nil, nil

function init(arguments)
  headers, run = { Authorization = "Bearer " .. arguments[1] }, tonumber(arguments[2])
  math.randomseed(run)
end

function request()
  local draw, party = math.random, ""
  for _ = 1, 4 do party = party .. syllables[draw(10)] end
  count = count + 1
  local amount = draw(10) == 1 and (5 * draw(200) - 1) .. ".90" or string.format("%d.%02d", draw(5, 20004), draw(0, 99))
  return wrk.format("POST", "/v1/operation.begin", headers, string.format(
    '{"tenant":"%s","key":"load:%d:%d","kind":"book_invoice","target":"ERP","lease_seconds":86400,'
      .. '"trigger":{"source":"DMS","id":"load_%d_%d"},"document":{"party":"%s GmbH","reference":"RE-%d",'
      .. '"date":"%d-%02d-%02d","amount":"%s","currency":"EUR"}}',
    tenants[draw(3)], run, count, run, count, party, draw(10000000, 99999999),
    draw(2016, 2025), draw(12), draw(28), amount))
end

function done(summary, latency)
  local errors = summary.errors
  io.stderr:write(string.format('{"answered":%d,"seconds":%f,"refused":%d,"lost":%d,"p99":%f,"longest":%f}',
    summary.requests, summary.duration / 1e6, errors.status, errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(99) / 1000, latency.max / 1000))
end
