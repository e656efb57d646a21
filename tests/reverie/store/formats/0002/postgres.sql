SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.cells (
    user_id character varying NOT NULL,
    number bigint NOT NULL,
    id character varying NOT NULL,
    fingerprint bigint NOT NULL,
    last_sent bigint,
    template character varying NOT NULL,
    folded character varying NOT NULL
);
ALTER TABLE ONLY public.cells ALTER COLUMN user_id SET STATISTICS 0;
ALTER TABLE ONLY public.cells ALTER COLUMN fingerprint SET STATISTICS 0;
ALTER TABLE ONLY public.cells ALTER COLUMN template SET STATISTICS 0;
ALTER TABLE ONLY public.cells ALTER COLUMN folded SET STATISTICS 0;
CREATE TABLE public.changes (
    user_id character varying NOT NULL,
    entry_id character varying NOT NULL,
    revision bigint NOT NULL
);
ALTER TABLE ONLY public.changes ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.corrections (
    user_id character varying NOT NULL,
    entry_id character varying NOT NULL,
    start integer NOT NULL,
    "end" integer NOT NULL,
    kind character varying NOT NULL,
    value character varying NOT NULL
);
ALTER TABLE ONLY public.corrections ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.entries (
    user_id character varying NOT NULL,
    id character varying NOT NULL,
    number bigint NOT NULL,
    version character varying NOT NULL,
    source_id character varying NOT NULL,
    stamp character varying,
    occurred_at character varying NOT NULL,
    instant bigint NOT NULL,
    author character varying,
    tags json NOT NULL,
    private boolean NOT NULL,
    text character varying NOT NULL,
    note character varying
);
ALTER TABLE ONLY public.entries ALTER COLUMN user_id SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN source_id SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN stamp SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN author SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN tags SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN text SET STATISTICS 0;
ALTER TABLE ONLY public.entries ALTER COLUMN note SET STATISTICS 0;
CREATE TABLE public.events (
    user_id character varying NOT NULL,
    id character varying NOT NULL,
    instant bigint NOT NULL,
    action character varying NOT NULL,
    model character varying,
    counts json NOT NULL,
    entry_ids json NOT NULL,
    cell_ids json NOT NULL,
    outcome character varying
);
ALTER TABLE ONLY public.events ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.memories (
    user_id character varying NOT NULL,
    generation character varying NOT NULL,
    revision bigint NOT NULL,
    counter bigint NOT NULL,
    timezone character varying NOT NULL,
    embedder character varying,
    analysis_version integer NOT NULL,
    tombstone_keys json NOT NULL
);
ALTER TABLE ONLY public.memories ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.occurrences (
    user_id character varying NOT NULL,
    entry_id character varying NOT NULL,
    start integer NOT NULL,
    "end" integer NOT NULL,
    cell_id character varying NOT NULL
);
ALTER TABLE ONLY public.occurrences ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.passages (
    user_id character varying NOT NULL,
    id bigint NOT NULL,
    entry_id character varying NOT NULL,
    start integer NOT NULL,
    "end" integer NOT NULL,
    analysis bytea NOT NULL,
    marks bytea
);
ALTER TABLE ONLY public.passages ALTER COLUMN user_id SET STATISTICS 0;
ALTER TABLE ONLY public.passages ALTER COLUMN analysis SET STATISTICS 0;
ALTER TABLE ONLY public.passages ALTER COLUMN marks SET STATISTICS 0;
CREATE TABLE public.tokens (
    user_id character varying NOT NULL,
    id character varying NOT NULL,
    digest character varying NOT NULL,
    created bigint NOT NULL,
    expires bigint
);
ALTER TABLE ONLY public.tokens ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.tombstones (
    user_id character varying NOT NULL,
    digest character varying NOT NULL
);
ALTER TABLE ONLY public.tombstones ALTER COLUMN user_id SET STATISTICS 0;
CREATE TABLE public.vectors (
    user_id character varying NOT NULL,
    passage_id bigint NOT NULL,
    model character varying NOT NULL,
    vector bytea NOT NULL
);
ALTER TABLE ONLY public.vectors ALTER COLUMN user_id SET STATISTICS 0;
ALTER TABLE ONLY public.vectors ALTER COLUMN vector SET STATISTICS 0;
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.cells VALUES ('yusuf', 6, 'ecd49cba8bd3e6d2', 124547132993625, NULL, 'Had a migraine.', 'had a migraine.');
INSERT INTO public.cells VALUES ('yusuf', 9, 'baf281e177eaa35a', 136701587718430, NULL, '王芳 brought tea.', '王芳 brought tea.');
INSERT INTO public.cells VALUES ('yusuf', 13, '70eafd218e9c8719', 102388307789225, NULL, 'On day 0 of the voyage we mended the sails.', 'on day 0 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 14, 'eefa10e520e7363c', -16623058898570, NULL, 'On day 1 of the voyage we mended the sails.', 'on day 1 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 15, '18febce91e4582be', -12101685545595, NULL, 'On day 2 of the voyage we mended the sails.', 'on day 2 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 16, 'e6411811d7a9afed', 52018604248642, NULL, 'On day 3 of the voyage we mended the sails.', 'on day 3 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 17, 'c2d82ba6a84514d9', -138958296938294, NULL, 'On day 4 of the voyage we mended the sails.', 'on day 4 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 18, 'a77ad59f295b9099', -87768557695900, NULL, 'On day 5 of the voyage we mended the sails.', 'on day 5 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 19, '18567ac410af5f8d', -108349781969773, NULL, 'On day 6 of the voyage we mended the sails.', 'on day 6 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 20, 'f420a5e4a40fa61c', 69403151602955, NULL, 'On day 7 of the voyage we mended the sails.', 'on day 7 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 21, '6ec07e6648fd6eba', -83601391551103, NULL, 'On day 8 of the voyage we mended the sails.', 'on day 8 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 22, 'b095dfa69c3f2371', -118009731382483, NULL, 'On day 9 of the voyage we mended the sails.', 'on day 9 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 23, 'fe57a4fffe435044', -20901598536728, NULL, 'On day 10 of the voyage we mended the sails.', 'on day 10 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 24, 'f958cbf2ab23c030', -43243848747846, NULL, 'On day 11 of the voyage we mended the sails.', 'on day 11 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 25, '99b3042de18743cd', 27464394768726, NULL, 'On day 12 of the voyage we mended the sails.', 'on day 12 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 26, '9bc267cee62486a1', -82703116950486, NULL, 'On day 13 of the voyage we mended the sails.', 'on day 13 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 27, '6a0bb2fd251b04e9', 80463699053470, NULL, 'On day 14 of the voyage we mended the sails.', 'on day 14 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 28, '45a04847642cf9ae', 135463817839357, NULL, 'On day 15 of the voyage we mended the sails.', 'on day 15 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 29, '201fbc9ef6da4161', 71650111345182, NULL, 'On day 16 of the voyage we mended the sails.', 'on day 16 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 30, 'd01f36433ab7449c', -79926804738643, NULL, 'On day 17 of the voyage we mended the sails.', 'on day 17 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 31, '11d721db259fc9b8', 116747590105281, NULL, 'On day 18 of the voyage we mended the sails.', 'on day 18 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 32, '4b2c2db60eb1cc1d', 26367469724571, NULL, 'On day 19 of the voyage we mended the sails.', 'on day 19 of the voyage we mended the sails.');
INSERT INTO public.cells VALUES ('yusuf', 35, '93105e3741364834', 130922177672092, NULL, 'Went swimming.', 'went swimming.');
INSERT INTO public.cells VALUES ('yusuf', 37, 'd5abb0a7d7cf6de8', -91765204078388, NULL, 'The water was cold.', 'the water was cold.');
INSERT INTO public.cells VALUES ('yusuf', 3, '4624f38585533fd4', -89736651443938, 1798210350321532, 'My home is in Utrecht near the canal.', 'my home is in utrecht near the canal.');
INSERT INTO public.cells VALUES ('Ann@example.org', 3, 'c5c351dfbe85ea44', -91721315004935, NULL, 'My home is in Leeds.', 'my home is in leeds.');
INSERT INTO public.changes VALUES ('yusuf', 'f2609d7958aaa00a', 1);
INSERT INTO public.changes VALUES ('yusuf', '74bc4fc7b4380fb6', 2);
INSERT INTO public.changes VALUES ('yusuf', 'cd121555849622d0', 3);
INSERT INTO public.changes VALUES ('yusuf', '964949c2778ac40c', 4);
INSERT INTO public.changes VALUES ('yusuf', '61bcb09bc69adee6', 6);
INSERT INTO public.changes VALUES ('yusuf', '78121c5720042efe', 8);
INSERT INTO public.changes VALUES ('Ann@example.org', '4e3fd72bb0b07078', 1);
INSERT INTO public.entries VALUES ('yusuf', 'f2609d7958aaa00a', 1, 'c625d6c12f308d69', 'home', NULL, '2026-03-14T00:00:00+01:00', 1773442800000000, NULL, '[]', false, 'My home is in Utrecht near the canal.', NULL);
INSERT INTO public.entries VALUES ('yusuf', '74bc4fc7b4380fb6', 4, '6e13d8ae18a33403', '74bc4fc7b4380fb6', NULL, '1969-07-20T20:17:00-05:00', -14164980000000, NULL, '[]', true, 'Had a migraine.', NULL);
INSERT INTO public.entries VALUES ('yusuf', 'cd121555849622d0', 7, 'ab6aebbabaa0e6fe', 'cd121555849622d0', NULL, '2026-12-25T15:52:29.649352+01:00', 1798210349649352, 'Yusuf', '["health", "caf\u00e9"]', false, 'Had a migraine. 王芳 brought tea.', NULL);
INSERT INTO public.entries VALUES ('yusuf', '964949c2778ac40c', 10, 'ab3ed5a5c8a867f0', '964949c2778ac40c', NULL, '2026-12-25T15:52:29.868232+01:00', 1798210349868232, NULL, '[]', false, 'On day 0 of the voyage we mended the sails. On day 1 of the voyage we mended the sails. On day 2 of the voyage we mended the sails. On day 3 of the voyage we mended the sails. On day 4 of the voyage we mended the sails. On day 5 of the voyage we mended the sails. On day 6 of the voyage we mended the sails. On day 7 of the voyage we mended the sails. On day 8 of the voyage we mended the sails. On day 9 of the voyage we mended the sails. On day 10 of the voyage we mended the sails. On day 11 of the voyage we mended the sails. On day 12 of the voyage we mended the sails. On day 13 of the voyage we mended the sails. On day 14 of the voyage we mended the sails. On day 15 of the voyage we mended the sails. On day 16 of the voyage we mended the sails. On day 17 of the voyage we mended the sails. On day 18 of the voyage we mended the sails. On day 19 of the voyage we mended the sails.', NULL);
INSERT INTO public.entries VALUES ('yusuf', '61bcb09bc69adee6', 33, '93eb7b1dd67976fb', 'cut', NULL, '2026-12-25T15:52:30.007549+01:00', 1798210350007549, NULL, '[]', false, 'Went swimming. […] The water was cold.', NULL);
INSERT INTO public.entries VALUES ('Ann@example.org', '4e3fd72bb0b07078', 1, '7c0372dde143c997', '4e3fd72bb0b07078', NULL, '2026-12-25T14:52:30.362804+00:00', 1798210350362804, NULL, '[]', false, 'My home is in Leeds.', NULL);
INSERT INTO public.events VALUES ('yusuf', '0a5d208a7d3d2157', 1798210349543645, 'observe', NULL, '{"added": 1, "updated": 0}', '["f2609d7958aaa00a"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', 'e729639cc31560f7', 1798210349609892, 'observe', NULL, '{"added": 1, "updated": 0}', '["74bc4fc7b4380fb6"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', '20c48092c2c61ed6', 1798210349668369, 'observe', NULL, '{"added": 1, "updated": 0}', '["cd121555849622d0"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', 'f8bdea1d6382caa0', 1798210349934110, 'observe', NULL, '{"added": 1, "updated": 0}', '["964949c2778ac40c"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', 'fd94c5d89461f0f9', 1798210350029973, 'observe', NULL, '{"added": 1, "updated": 0}', '["61bcb09bc69adee6"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', '1f40d9069a5c78a1', 1798210350150312, 'forget', NULL, '{"entries_deleted": 0, "entries_changed": 1, "cells_deleted": 1}', '["61bcb09bc69adee6"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', '6ce44e5c25c0e757', 1798210350242121, 'observe', NULL, '{"added": 1, "updated": 0}', '["78121c5720042efe"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', '6ddd813752f95fd6', 1798210350289041, 'forget', NULL, '{"entries_deleted": 1, "entries_changed": 0, "cells_deleted": 1}', '["78121c5720042efe"]', '[]', NULL);
INSERT INTO public.events VALUES ('yusuf', '969dc5b6ab978591', 1798210350321532, 'briefing', 'a-model', '{"entries": 1, "cells": 1}', '["f2609d7958aaa00a"]', '["4624f38585533fd4"]', NULL);
INSERT INTO public.events VALUES ('Ann@example.org', '4650da7f4e5abfd6', 1798210350381779, 'observe', NULL, '{"added": 1, "updated": 0}', '["4e3fd72bb0b07078"]', '[]', NULL);
INSERT INTO public.memories VALUES ('yusuf', 'e930ed079311605d', 8, 41, 'Europe/Amsterdam', 'all-MiniLM-L6-v2', 4, '["e5539b6f8a69a410b37c4e081f1d0541"]');
INSERT INTO public.memories VALUES ('Ann@example.org', 'e1c19b98c9cf20ae', 1, 3, 'UTC', 'all-MiniLM-L6-v2', 4, '["8a43391dcf8bf14d27f896abc042b783"]');
INSERT INTO public.occurrences VALUES ('yusuf', 'f2609d7958aaa00a', 0, 37, '4624f38585533fd4');
INSERT INTO public.occurrences VALUES ('yusuf', '74bc4fc7b4380fb6', 0, 15, 'ecd49cba8bd3e6d2');
INSERT INTO public.occurrences VALUES ('yusuf', 'cd121555849622d0', 0, 15, 'ecd49cba8bd3e6d2');
INSERT INTO public.occurrences VALUES ('yusuf', 'cd121555849622d0', 16, 31, 'baf281e177eaa35a');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 0, 43, '70eafd218e9c8719');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 44, 87, 'eefa10e520e7363c');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 88, 131, '18febce91e4582be');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 132, 175, 'e6411811d7a9afed');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 176, 219, 'c2d82ba6a84514d9');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 220, 263, 'a77ad59f295b9099');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 264, 307, '18567ac410af5f8d');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 308, 351, 'f420a5e4a40fa61c');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 352, 395, '6ec07e6648fd6eba');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 396, 439, 'b095dfa69c3f2371');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 440, 484, 'fe57a4fffe435044');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 485, 529, 'f958cbf2ab23c030');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 530, 574, '99b3042de18743cd');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 575, 619, '9bc267cee62486a1');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 620, 664, '6a0bb2fd251b04e9');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 665, 709, '45a04847642cf9ae');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 710, 754, '201fbc9ef6da4161');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 755, 799, 'd01f36433ab7449c');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 800, 844, '11d721db259fc9b8');
INSERT INTO public.occurrences VALUES ('yusuf', '964949c2778ac40c', 845, 889, '4b2c2db60eb1cc1d');
INSERT INTO public.occurrences VALUES ('yusuf', '61bcb09bc69adee6', 0, 14, '93105e3741364834');
INSERT INTO public.occurrences VALUES ('yusuf', '61bcb09bc69adee6', 19, 38, 'd5abb0a7d7cf6de8');
INSERT INTO public.occurrences VALUES ('Ann@example.org', '4e3fd72bb0b07078', 0, 20, 'c5c351dfbe85ea44');
INSERT INTO public.passages VALUES ('yusuf', 2, 'f2609d7958aaa00a', 0, 37, '\x040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000080000000000000000000000000000000008000000000000000000000000000000000400000000000000000000000000000000000000000ab1b5a3401d00cd67101111c4c760148fab88c0159fb81e101', '\x010000000025000000200000000000000000170000000015000000000000000000000000040e00000015000000100000000000000000');
INSERT INTO public.passages VALUES ('yusuf', 5, '74bc4fc7b4380fb6', 0, 15, '\x0100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002552f2e501', '\x01000000000f0000002100000000000000001a060000000e0000000000000000000000001c060000000e000000000000000000000000');
INSERT INTO public.passages VALUES ('yusuf', 8, 'cd121555849622d0', 0, 31, '\x0600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000020000000000000000000000001000000000000000400000000000000000000002000000000000000000000200000000000000000005af9488b015af0868c01b2d7868e01bfa6f8ba01fdcab4cb012552f2e501', '\x01000000000f0000002100000000000000001a060000000e0000000000000000000000001c060000000e00000000000000000000000001100000001f000000210000000000000000');
INSERT INTO public.passages VALUES ('yusuf', 11, '964949c2778ac40c', 0, 439, '\x3200000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000408000000000000000000400000002000001000000000000000000c00000000001000400000800000000000000000040080000002010000000000000000000fa131120116655c1501611ab5170a0dbed51a013d29ea1c01147ab81d01e5f8e5270a80555b62019991366501824abf6a01ab19ed6b019b8ed26d01b7efdc8301ae2bb18401b5f0388b01ac34558c018567078d01e48ce0e10a9029a0e50a381bb6f30121dfdbf401135700fa013a0452fb0123c03ffc01', '\x01000000002b000000210000000000000000101a00000020000000000000000000000000012c0000005700000021000000000000000010460000004c0000000000000000000000000158000000830000002100000000000000001072000000780000000000000000000000000184000000af000000210000000000000000109e000000a400000000000000000000000001b0000000db00000021000000000000000010ca000000d000000000000000000000000001dc0000000701000021000000000000000010f6000000fc00000000000000000000000001080100003301000021000000000000000010220100002801000000000000000000000001340100005f010000210000000000000000104e0100005401000000000000000000000001600100008b010000210000000000000000107a01000080010000000000000000000000018c010000b701000021000000000000000010a6010000ac010000000000000000000000');
INSERT INTO public.passages VALUES ('yusuf', 12, '964949c2778ac40c', 440, 889, '\x3200000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000010400000000000000000000000000408000c000000000000000000000004000000000201000000800000000000000010004000008087c37113019e071c1401611ab5170ab54baa1d01e5f8e5270a5b7454380142b0393f01d4803e4801cd44534f0108371b630111f3766401237bad6a013d92788a012456158d01e1255da101f8e130a601d3ad86af016ed137d10177155ad601459d81d801e48ce0e10a9029a0e50ab26612fa01aba27ffd01', '\x01b8010000e401000021000000000000000010d3010000d901000000000000000000000001e50100001102000021000000000000000010000200000602000000000000000000000001120200003e020000210000000000000000102d02000033020000000000000000000000013f0200006b020000210000000000000000105a02000060020000000000000000000000016c0200009802000021000000000000000010870200008d0200000000000000000000000199020000c502000021000000000000000010b4020000ba02000000000000000000000001c6020000f202000021000000000000000010e1020000e702000000000000000000000001f30200001f030000210000000000000000100e0300001403000000000000000000000001200300004c030000210000000000000000103b03000041030000000000000000000000014d0300007903000021000000000000000010680300006e030000000000000000000000');
INSERT INTO public.passages VALUES ('yusuf', 38, '61bcb09bc69adee6', 0, 38, '\x040000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000020000000000000000000000000000002000000000000000000000080000000000000000000015bd26e01b0634c8e01569368b601068acbc801da1433fb01', '\x01000000000e0000002100000000000000000400000000040000000100000000000000001c050000000d000000000000000000000000011300000026000000210000000000000000');
INSERT INTO public.passages VALUES ('Ann@example.org', 2, '4e3fd72bb0b07078', 0, 20, '\x02000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001800000000000000000000000000000000000000000000000000000000000000000000000000064fdb82c01cfa4fd4c01d00cd67101', '\x010000000014000000200000000000000000170000000013000000000000000000000000040e00000013000000100000000000000000');
INSERT INTO public.tokens VALUES ('yusuf', '2e402d0de0bacb52', 'e23c719a6b08272339f33d7f2bd3416823607f9ad5c78608e59406746549ae27', 1798210350392260, NULL);
INSERT INTO public.tokens VALUES ('Ann@example.org', '98de88bf33d3c0b9', 'd8265fbf7f48399112318c4f38e38308aa9ed58bce725fb42bbbfd6602a175af', 1798210350403073, NULL);
INSERT INTO public.tokens VALUES ('*', '9115da84ced9cfae', '7c0328ac315be2d143006488e1f71ad25140fa4dd3adb1678323445e820c8187', 1798210350413170, NULL);
INSERT INTO public.tombstones VALUES ('yusuf', 'c8edef0ddd0048397670caa925aba6e1');
INSERT INTO public.tombstones VALUES ('yusuf', 'f3d21ad535a6144df12fabb9f5a7591d');
INSERT INTO public.vectors VALUES ('yusuf', 2, 'all-MiniLM-L6-v2', '\xd12dc69f5b2db3a90a2936aabda5002acfac9c21919d70acd1aed894eca5c6a4a524bb1ce22750a70d98572c3d2d2dad721f2f1cbb2d1722a719a19ac7a463acbea809a1fb2b0d2d40a9d1ad7922f12b6d25c4248f2b2d90cca687a069a9e7ab3f2a33251d2c8d2595a9802831ac8a2f03ad6624122c0124e32d0a2c53abd42257a3022cf319812ece1d7cab3da9caa4219dcc9a1c290eadf5a0fbac1ba8331d85a54b248dab3a2535270c28a92e3d1f0e2b3c17732e7da8d8aea92527aecb9ff7263226e0216f2c9a2167a2352cc0a621aa642eb9add3a014a141a90aadf22bdf20c8a99c24fea95e20bfabbf251e0dcd24c8a56da7e6280d289025a72d0080d3ac0428799d0728439de38039a8d528efad472cd02807acd6aeb7adc2a42328822d8098c4207d2a13a14da7dea8b5a8ef2725b0a5a6f7a91d1fd01f592a4228652c26224bad522a951c49ab6fa9cbaa792596258b2b78283b2cbaa9812886a2052d00a4f320e3a965b03d30bf20b22183a67ea2ef2510253ba7b623b3a86fa0042c32a94a26cc1f5627e7a937afa3a8e8a86e2a8620cd22acadf32d1aa10d2c68a94b1e03aae02f4331ee9d7028bfaacea93d2d481c15292f1957aa431e000092a12babec9d8b2aa1a0af266c25da25b6ad0e266fa6f390ad2cd9aa9e2490a9071b9c24541c952468a8d92855240ea51facb329ccaba6a837a732acdaad542a7daa072111ad5127e213e4a572a8482c98a34b264728ed2830ae662502a73babf1101e28e628372ec49ec2ac3a2a2d2b352e1fb001a6f7281128ae2ee0aaff2b292d102543ae559c2f9dd9a11fa8fd221ba49ca32d255bab7826e12b0929241904260f2c2f2378a76324d2afc4a2f4ae5e00a92502a4872c44ad761ada1f008072a6e42b4fa10fa9d1a5b3acd72a902c9aa94c2439a0662b11a4732a151f95aa4b9a84ac72ac9c236ba4412c2aa91394eba6b7a6fa2fb530e0185b2a3721b724fca4332e7022e72ba5a74097a3ad7fa4dd9e4aae2b8e572898237523a02b73217a2d1fa153ab3ca9141d08a98627d326aaa751a59aabb42762a997a7b1ac4c29');
INSERT INTO public.vectors VALUES ('yusuf', 5, 'all-MiniLM-L6-v2', '\x801d01a22f25792f2c1ecf915c2a532785284ea45229a396872a0f2b231dc81c10a574ae48a56825c1b06d2d44ac1e2d69a302308caae52307a20aa93c1e799621af1ba29329171a4ea935a5b021ba2951a90b0117acf7a9392de91e712a7f24272ddf2b78a06eaab42414ae67a5bea65fa89816dc29a424dcaee0ac0190cc29bea8bf2b4fadb0ac7f25842db62d49a153983ca4499848aa132e8daabe2de11f10ab9a2dd80f952d582e9922332e67289eab1f28d02a209d8217a127f82d3aac99aba1ac82ad4830cd1e8f1846989f2c3d2a492c6327eba087aa19ac08a44c29f5a4f816b2adbca3b0218f28b1284fa02925f4a52ca37ba62fa83020221f0080c221241a1f2a079cbe290428b2a73c2e542544ab6b2ba7ac50a593ac81a8dda18ea7382cf728e09aed21e7a6f0a7b42bfaad922dd7a5feac06a6eb2428a86a2a7b2ed8a5e0aa3b24422a5c963f26a6a0282b9829baa66faadda579184faf592a12a0221de9a3d727d22db2a84b2d4f28f8a630246f2cd72add267d27591e539b51a970ac602945288c22fbaa5c1b5e9ffaa2d12982abb3880aabbfa58ca88cab27a9a5a3bd311ea61a2b4d2d8a9f75aedbac48256e99f629252449a87aaa0000b1ae862936ac42a2959f70a7d6a9cb27f6a9692b162d8c9c3da6a9a3ea1bbba401227b2d1c29612ac3aade1b1126d51a0d23b42f432b39aa9caebd9de529bca69ea8009918a4422cd5ab8da173aa602899a55e280530592f6c2a9d2c68a80dadeb292f299ea87326c2aa8024e6acacae46a9dfaa94242ca8ceaa4ba877ac10a9e22dbe241427afa73fa1eea99826fc200a9b8326ee21612617aa321ee51df9aa4dac79197322f7a412a57fac4ba249ad3da8b0a1fd22679f85201c293aa00080f5a6efa447aa40aa32aa16adc521d92cd7a73e2246ac0b2d1826c527fd2569a55995b329d59818a357aa372ef2159ca7aba588a88224c52e041ef0ab7f2cb3291f1d43ac08ab85aa3915c2a3d52ba4ad8daa792693a4cfa72ba5baaabf295e2d3098e217f32bf32d482c3d2abba994ae029cbaa86dad6ead3f9c9dab6faab82b');
INSERT INTO public.vectors VALUES ('yusuf', 8, 'all-MiniLM-L6-v2', '\x35aa7c2c262bd52ec825d220f630cc9dcea8b9a29229e4adac2d7215e801aea6efa91da995a8cb1be1ae4a25d0243a2b24a34d2c9620bda6582028a914a81e897db0f926e2a2ba294f2b8aa78025c397911f1f1cca1f7da7212e9d2758270d1f182ab32877acc9268ca7a3a8332607ab9b174f1c0e27052ec8af80a36ca5af23b4a812aa1dac02a42c2ad12dff2841aa5f9f1fac72aec4a9862cdfa938a4a12678a87f2f3c26eb2e2428df22ff2a2da0dc9d840e122ec896d2a68f307c9c71a63b2304a657ad882fdaa6a2259425632b01a2e9284ca88ba87323d7aa77a9ff22b5abe8a6cbac58a185a610a119ae7c23082734a5aea9d3a7aca5d6a39129008003292520e92ba615bb29712c60a31e2c43a476a2dc201cab01ab3ca51dac6fa3eea821a0162bf3a0daa4949e85a1f6232faa8b2d602ccaa6992ad02b5329ab28ac28bba94fa73622e31f63a89a1c021ca929752a0faa3e2821aded2607af0da831286eaaffa8cf1e492f0729b3293eabc7a97e2cb62c9e273d2ab6acc30cb62b419c8ab010aa0f26c6a5a3adb6a3dc2a8aa8fa1f34a427a959aa8b9f19a6262712acb410472c491df32c4c2da62631ad8aa86c22b8ad382c3f2c55a88cae000054aa2b2c98a949270a1b54a924a40f1d43216c2c312a980627a7062ce6221aa8552cab2f70a5ce2f49a6df9f28a869152ba7802f5226d6a9c3adb02aea161f298faee22b6ba64498a1a987a9b1ab782cb21c7524912d392e692e0a27eaaa45aa3ea4de29a01bcf1d11ac212082a587adce9e91affba817ac35a6169ed4ac41a59e261a2f3a2d6d939f2b5cac86299b26eba4fb2129a4462d07abc62cbf9e9cac8722c8212c23afad5124a5acc11f88ace00241a0720ea3a9881cb1273d2b00804badbba99ea6cba231a9caacdeaa402aa725a92514a4ec2dd724a227ca2637a4e3294128e6a614a0cf208f28272d35a2fa21041897a93a2b32a82bac452c3f1671aa3ba3ccac3fa926286aa7362d7bad62a93fa956a5be19579fadac329e932adba496a05a27972bef2ee120b6969eaab4288d26dfac9cad492d3fa8bca928a3');
INSERT INTO public.vectors VALUES ('yusuf', 11, 'all-MiniLM-L6-v2', '\xcaa9c42c492c2d2d1c1758a3da259ca959abeea35494d62c31ad1d2c5da79aa45ab05722f2ab682a842c53286dabcea0bf2ce129dda3a2aaa82a4fa132a9b0295cab459f1b1e9224952cd8ad05a8602df4237b1c44a0063119a96620168138193c21a72dc8a809a522aa82ae3ea8dc1d26272926542dc12aafa801209b28172846a6daa9d89e4c25b2a97a2d7d2b2f25412afda86fa2a0a6d8a9eeacb1a882aad1ac86ac3ca84c2e63afcea3f8a9282701a3aea6dda66eac0ba92e205cb0988eb4ae632f1f20cf141a2919296faa9a283e1c2b2b7daaba2181abdfae8bac8c2a7c2ab62835ad5aaea0a803a7bf27ec29d22c472ac33133a584ad49a6333100807ba85ca84b2aca2b922c93a9d0acd8a759a28cac0429d1aba826f0a5d32926abe32c1ea8e228810ac52a56a53029f9ab6e2779aac30eee2416ab2326cca3192b5426e621cda07d1a81293a2952a6b69e6baba3abce18369e929b12a707a7822dc42d7e1ae4211f97ae2b46199128a4a80625092b5da5e8a9932c5daa1a2bbfa6f8a50c2a602d1ba4b0aab1a4f9abda1e0e22910aa12e782ce32a9a2440ab0b2526acbb20129f4a9e9127b3a9c8269324d6a48da1671fada1662dc4a782280080edab4c30e9a3222c87a82bada8a10b9a46a7ed216bacfa204ca665a44fac97a4b22d0d1f039b59262b2900a040a713a0d22b432b532ee7a94b1cdfa5da2995ac8aa964a4b4ac0523732b062e552d69262e278a277825ae1ef9a88d1ca7ac4a2c2ca4481c3baac52c3ca9f8a5e82969ad4f2c0faf192cb62dc6ae20a377aa21a458ad3faaf49a7924bcab13a941a91fa8c4ac9c29d1a3aca04ba8452b909805217da2f8a9b0a8e82ad5a4eeaaac298a1f522aa5a23029199d939a312452a30180d02a9daaca2c0e14962283ac959e9a304520eb239b2d77a97cabb0a24b2b38218e2ccea27c1eddacce2771ac76a4521df0a05d9c6cac2ca0782322aa2d25442da2ac75a000a8bea2f1a9e3227221a82471a76e2c4828852c8026749bd8a8dc8cb1aa41ad42a68aa5862c1e27402a97a0982668a3e99bee1d46ab772a8aae6aaa');
INSERT INTO public.vectors VALUES ('yusuf', 12, 'all-MiniLM-L6-v2', '\x6eac012f8c29ef252f21e8193e271ea87aae62a97827f42dadad932dd3a8dda438aea3225bacd92bfb275f200fac6ca5822c2925aca4a8ac2b28b8256724b2284cab27a6bb2030236f2967b0181eed25ca957d241d9cdf3033a3db9f51a083189fa25e3000aa1e25eca109aef7a41528008320273b2dbf2545a760a4cca0932304ad32acbe252f29dba8012c5e2e691ecc25bdaca0a32820cea7efabc5a9eaa928ad6faa84a9ae2ce2ae67a864a1f52994a91809c59c28ae9fa509287ab0f1a577ac362f889b1ea78328932c10a55f1d3ca8bf2aa3a7dfa2f09db0ad1dadee2ce624562495a67aad13ac65a60728a8292f2cc3237830e92555acdba4b22f0080612807aae62597293b2d89a56cacb7a0eba656aec0278dadcb9dfca8e8204eac162c17abd6290424f622eaa8dd2805ad4c2882ac4ca7272bf1a9642bc0982d299a1f382c69a41d28272d2c281e285bace6a24ca920199526f2256aa63ca0862c012dd9a100aa54245f2a36a757279b225729692cf2a6c7a6672e40a8d22caf1a63a3a325432fdda138a959a409ade028789b5aa5a82f2b2c202de8218ca88c254baa862a69aa8ca84828e4a8bfa68421f6a4691d4c1fb5a8bf2e6ca68a24008017aa103038aa422a03a7feadba27eb277fa1931debacada7afa962a654ad189fd22d592820a138a85d215921932278a6f3285f291c2ec4ac49a8e7a6e428c6ab1bac5ba42aaef725f328c82c1d2c99a3b529c623912121222da753232cae0725cb189424dba9072cb6a1e89ca82adeac472d84aa632ba72bb2ac019e39ad86a76eae4daa3f1eeaa966a81424c7ab49a916ab532ddbaae0a0d420f226d7a2e7a41f265fa56cac2928efa1dfa93f22919e15260623fc28b5a3911c6c9a11960180932941a8712a3094352a69ac0c18a43084264a9cb12edea8d4ac5c9c9628cda9f62c38a0481f76ad5b2affa60223062487a925a0eeab5e9230a765a6cd27092aa6ad44a7d2a8182815acb6196929e7244da6f82b4c28002d9028509e71a6c52658aa57a855a111a6bb2d2099712b0423ae29a8a62b218d2452a9142a09b03aa9');
INSERT INTO public.vectors VALUES ('Ann@example.org', 2, 'all-MiniLM-L6-v2', '\x4f3026b0b92d9d20322d89a582aac9aaceade4accb9b0fab3822f2a0b82cce1326a7eeabb328d5ab65a5182c39a774252428fa27b628132f88a0caa62c23bda9af28aea1842d0c1c862bb6ae7127a099b3265baa472e289d9b22ba2c76277baaef2c842cd01f212fae95949f00ac0828889ff528551e2dac7b2cb42a4baee5292cacdea271aa092ca02de1adfba6fea70429cb18f12c1d2a7e2825a915a31b2645a39aa902ab64a6f7229bab51292a28ef10d8a03b29a4ac7dad3b2c31a841a9eb2645a210a44f3057ab0322ad28e52b959a631ddfab7d2e45a800afef2a63a06f14b7268b26cba8092a15240b1eaaaac12c8129dda809a9b22a49a99b270080781f552dc9a8df29b814a81b75acaf2cd79b362700303da7569e75ae6aa5852b802df0a2382332278faaf0aad9a77c2882acabaeda264fa778295e1ced2cad224c2b5a224eaa3a2a27aeb1aeecabf7a76b2843278812aba7b42850abd01487a858a0b1a50aa30facd3b09c2e7926a11717289b27cc2c70adaaa58ca587a0219f8912bfaf9c2c82a786a1931ba810f1204710f99d72a84a21d5ad5c1bd929612da426d02dd6aab628412d3aa775a475a8f3acf5a078ad7425752956ab2d99000066a528ac1a2a1a2511ad9e29e02b511ddf19212b5cac4da6642d03a9f699899c232ccfa5ca29712c04abcf2c1525752896a1852459ac8ba8daaeeaaaaaae09aa5ea8e4a536253c2bf016851cd6a5c128dba64326342aeb28aa2863aac4a81ea8cd209f2ea42a322d74ad7ba9332ae824b32657a9b2a9eb2448a54124fba92b2d8e1aa92af4aa77a5b725631d2fac4128681dfba994a125aa002e042905272024b42a811ec9a113a94e2b0ab04ea0e62d302dbfa1859d03270ba44cad7a2c0080f5274f29c217462b4f1ca79cb02662291b1d75a41127d9a5ffae56aade1c4aa7bba690a8d2a65e2d88253a29d62824295aa475ac942bde2840a745a1b619f127e5a29429619d28a93e2b0b2d8aaaee2169a7d3ae4ead7ca896ab6b279da75ba9af9e78a92dac0ba8012c8c22a822e426232823ab67aaee2ca0214622bdaa4321');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.cells
    ADD CONSTRAINT cells_pkey PRIMARY KEY (user_id, number);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (user_id, entry_id);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_pkey PRIMARY KEY (user_id, entry_id, start, "end", kind, value);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.occurrences
    ADD CONSTRAINT occurrences_pkey PRIMARY KEY (user_id, entry_id, start, "end");
ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (user_id, digest);
ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (user_id, passage_id, model);
CREATE INDEX cells_by_fingerprint ON public.cells USING btree (user_id, fingerprint);
CREATE UNIQUE INDEX cells_by_id ON public.cells USING btree (user_id, id);
CREATE INDEX changes_by_revision ON public.changes USING btree (user_id, revision);
CREATE INDEX entries_by_number ON public.entries USING btree (user_id, number);
CREATE UNIQUE INDEX entries_by_source ON public.entries USING btree (user_id, source_id);
CREATE INDEX entries_by_stamp ON public.entries USING btree (user_id, stamp);
CREATE INDEX entries_by_time ON public.entries USING btree (user_id, instant, number);
CREATE INDEX events_by_time ON public.events USING btree (user_id, instant, id);
CREATE INDEX occurrences_by_cell ON public.occurrences USING btree (user_id, cell_id);
CREATE INDEX passages_by_entry ON public.passages USING btree (user_id, entry_id);
CREATE UNIQUE INDEX tokens_by_digest ON public.tokens USING btree (digest);
