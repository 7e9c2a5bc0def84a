// Made by `npm run generate` from the server's OpenAPI document. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /**
     * AbandonedEvent
     * @description The match ended without a result.
     */
    AbandonedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The outcome. */
      result: components["schemas"]["Result"];
      /** @description The secret behind the dice. It is absent from an attempt at a deal. */
      secret?: string;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "abandoned";
      /** @description True when a tournament's players came, but never together. */
      unmet?: boolean;
    };
    /**
     * Account
     * @description A player.
     */
    Account: {
      /** @description Whether the account has declared itself a bot. */
      bot: boolean;
      /**
       * Format: date-time
       * @description When the account was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description A guest has no password, and cannot play rated matches. */
      guest: boolean;
      /** @description It never changes, not even when a guest registers. */
      id: string;
      /** @description Unique, regardless of case and Unicode form. */
      name: string;
    };
    /**
     * AddedSeasonEvent
     * @description An event that has joined a season, and the entries that were made for the members.
     */
    AddedSeasonEvent: {
      /** @description All of them. */
      entries: components["schemas"]["IssuedEntry"][];
      /** @description The event. */
      tournament: components["schemas"]["Tournament"];
    };
    /**
     * AttemptTurn
     * @description One turn of an attempt.
     */
    AttemptTurn: {
      /** @description What happened in it. */
      events: components["schemas"]["Event"][];
      /** @description The player's total after it. */
      total: number;
    };
    /**
     * BankedEvent
     * @description A seat set dice aside and kept the turn's points, which ends the turn.
     */
    BankedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The positions kept, sorted. */
      hold: number[];
      /** @description The whole turn's points. */
      points: number;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "banked";
    };
    /**
     * BonusInfo
     * @description Points that a sheet gives besides those of its boxes.
     */
    BonusInfo: {
      /** @description How it is earned. */
      description: string;
      /** @description Its key in `table.bonuses`. */
      id: string;
      /** @description Its name, for people. */
      label: string;
      /** @description What it gives each time. */
      points: number;
      /** @description The part of the sheet that it is shown under. */
      section: string;
      /** @description What the boxes of that section must add up to; null if it is earned in another way. */
      threshold: number | null;
    };
    /**
     * BoxInfo
     * @description One box of a sheet.
     */
    BoxInfo: {
      /** @description The face that it adds up, if it is a box for one face. */
      face: number | null;
      /** @description Use it as `category`. */
      id: string;
      /** @description Its name, for people. */
      label: string;
      /** @description The heading of the part of the sheet that it is in. */
      section: string;
    };
    /**
     * BracketSide
     * @description One side of a slot: where it comes from, and who it is.
     */
    BracketSide: {
      /** @description Nobody will come. */
      bye: boolean;
      /** @description Once known. */
      entry_id: string | null;
      /** @description A slot's key. */
      loser_of: string | null;
      /** @description That entry's name. */
      name: string | null;
      /** @description In the first round. */
      seed: number | null;
      /** @description A slot's key. */
      winner_of: string | null;
    };
    /**
     * BracketSlot
     * @description A place for a pairing in a bracket.
     */
    BracketSlot: {
      /** @description Such as `W1.1`: section, stage and position. */
      key: string;
      /** @description Such as `Semi-final`. */
      label: string;
      /** @description The pairing's id, once it is made. */
      pairing: string | null;
      /** @description Its row in the column, from 1. */
      position: number;
      /** @description The tournament's round. */
      round: number;
      /** @description Single elimination is all `winners`, with any `third_place`. So far: `winners`, `losers`, `final`, `third_place`. */
      section: string;
      /** @description Two. */
      sides: components["schemas"]["BracketSide"][];
      /** @description Its column in the section, from 1. */
      stage: number;
      /** @description An entry's id. */
      winner: string | null;
    };
    /**
     * Choice
     * @description A move and its worth.
     */
    Choice: {
      /** @description It can be sent as it is: a hold names positions in the dice that were asked about. */
      action: components["schemas"]["OfferedAction"];
      /** @description What the position is worth after it. */
      value: number;
    };
    /**
     * Clock
     * @description A match's time control.
     */
    Clock: {
      /** @description The time allowed for each turn. */
      turn_seconds: number;
    };
    /**
     * ComparedTurn
     * @description The same turn of two attempts.
     */
    ComparedTurn: {
      /** @description Null if that attempt had ended. */
      first: components["schemas"]["AttemptTurn"] | null;
      /** @description Null if that attempt had ended. */
      second: components["schemas"]["AttemptTurn"] | null;
    };
    /**
     * Comparison
     * @description Two attempts at one deal, side by side.
     */
    Comparison: {
      /** @description Null if they made the same choices throughout. */
      parted: components["schemas"]["Parting"] | null;
      /** @description Every turn, in order. */
      turns: components["schemas"]["ComparedTurn"][];
    };
    /**
     * CreatedEvent
     * @description The match was set up. This is always its first event.
     */
    CreatedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The SHA-256 of the secret. */
      commitment: string;
      /** @description The deal whose dice it has, if it is an attempt. */
      deal?: string;
      /** @description The game. */
      game: string;
      /** @description The game's options. */
      options: {
        [key: string]: unknown;
      };
      /** @description The seats as they began. */
      seats: components["schemas"]["SeatInLog"][];
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "created";
    };
    /**
     * CrosstableCell
     * @description One round of one entry.
     */
    CrosstableCell: {
      /** @description `absent` is a round before a late entry or after a withdrawal. So far: `played`, `forfeit_win`, `forfeit_loss`, `pairing_bye`, `requested_bye`, `absent`, `pending`. */
      kind: string;
      /** @description Entry ids. */
      opponents: string[];
      /** @description Null for a round that is undecided or sat out. So far: `win`, `draw`, `loss`. */
      outcome: string | null;
      /** @description The pairing's id. */
      pairing: string | null;
      /** @description What it gave. */
      points: number;
      /** @description Which. */
      round: number;
      /** @description The dice total. */
      total: number | null;
    };
    /**
     * CrosstableRow
     * @description An entry's place, and its rounds.
     */
    CrosstableRow: {
      /** @description Rounds in which it shared first place. */
      drawn: number;
      /** @description The entry. */
      entry_id: string;
      /** @description Its group, in a stage that has them. */
      group: number | null;
      /** @description Its rank within that group. */
      group_rank: number | null;
      /** @description The other rounds. */
      lost: number;
      /** @description Its name. */
      name: string;
      /** @description Rounds won, drawn or lost, with pairing byes and forfeits. */
      played: number;
      /** @description Its score. */
      points: number;
      /** @description Shared by entries that stay level. Knockouts rank by how far an entry got. */
      rank: number;
      /** @description In order. */
      rounds: components["schemas"]["CrosstableCell"][];
      /** @description Its seed. */
      seed: number;
      /** @description The stage that its points, tie-breaks and counts are of: the last that it reached. */
      stage: number;
      /** @description Disqualified entries come last. So far: `active`, `withdrawn`, `disqualified`. */
      status: string;
      /** @description In the tournament's order. */
      tiebreaks: components["schemas"]["TiebreakValue"][];
      /** @description Rounds won outright. */
      won: number;
    };
    /**
     * Cut
     * @description Who goes on to a later stage.
     */
    Cut: {
      /** @description An organiser has chosen or replaced qualifiers. */
      chosen: boolean;
      /** @description In seed order. */
      qualifiers: components["schemas"]["CutEntry"][];
      /** @description The next 16. */
      reserves: components["schemas"]["CutEntry"][];
      /** @description The stage that it leads to. */
      stage: number;
      /** @description `provisional` while the stage before is being played. So far: `provisional`, `waiting`, `made`. */
      status: string;
      /** @description How many go on. */
      take: number;
      /** @description Entry ids on both sides of the line that only their seeds separate. Empty once settled. */
      tied: string[];
    };
    /**
     * CutEntry
     * @description An entry on either side of a cut.
     */
    CutEntry: {
      /** @description The entry. */
      entry_id: string;
      /** @description Its name. */
      name: string;
      /** @description In that stage. */
      points: number;
      /** @description In the stage before the cut. */
      rank: number;
      /** @description Whether it is still in the tournament. So far: `active`, `withdrawn`, `disqualified`. */
      status: string;
    };
    /**
     * DailyDeal
     * @description Today's deal of one game.
     */
    DailyDeal: {
      /** @description How many have been started. */
      attempts: number;
      /** @description When it closes, or closed. Null while it is a tournament's round in play. */
      closes_at: string | null;
      /** @description The SHA-256 of the secret, in hex. */
      commitment: string;
      /**
       * Format: date-time
       * @description When it was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description The account that made it, if one did. */
      creator_id: string | null;
      /** @description That account's name. */
      creator_name: string | null;
      /** @description The date of a daily deal in UTC, such as `2026-03-01`. */
      day: string | null;
      /** @description In a daily deal, the `expert` bot's attempt. It starts when the first person's does. */
      expert_match: string | null;
      /** @description Null until the expert has finished. */
      expert_total: number | null;
      /** @description The game. */
      game: string;
      /** @description Whoever has it can play the deal. */
      id: string;
      /** @description The first five of its table. */
      leaders: components["schemas"]["DealResult"][];
      /** @description Null if you have not started one, and in a tournament. */
      mine: components["schemas"]["OwnAttempt"] | null;
      /** @description The game's options, with their defaults filled in. */
      options: {
        [key: string]: unknown;
      };
      /** @description The round of that tournament. */
      round: number | null;
      /** @description Null until it closes. */
      secret: string | null;
      /** @description Once it has closed it cannot be played, and its attempts can be read by others. So far: `open`, `closed`. */
      status: string;
      /** @description In a daily deal, the days in a row on which you have completed this game's, up to its day. */
      streak: number | null;
      /** @description The tournament that it belongs to. */
      tournament: string | null;
    };
    /**
     * Deal
     * @description One committed secret, which gives everyone the same dice.
     */
    Deal: {
      /** @description How many have been started. */
      attempts: number;
      /** @description When it closes, or closed. Null while it is a tournament's round in play. */
      closes_at: string | null;
      /** @description The SHA-256 of the secret, in hex. */
      commitment: string;
      /**
       * Format: date-time
       * @description When it was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description The account that made it, if one did. */
      creator_id: string | null;
      /** @description That account's name. */
      creator_name: string | null;
      /** @description The date of a daily deal in UTC, such as `2026-03-01`. */
      day: string | null;
      /** @description In a daily deal, the `expert` bot's attempt. It starts when the first person's does. */
      expert_match: string | null;
      /** @description Null until the expert has finished. */
      expert_total: number | null;
      /** @description The game. */
      game: string;
      /** @description Whoever has it can play the deal. */
      id: string;
      /** @description Null if you have not started one, and in a tournament. */
      mine: components["schemas"]["OwnAttempt"] | null;
      /** @description The game's options, with their defaults filled in. */
      options: {
        [key: string]: unknown;
      };
      /** @description The round of that tournament. */
      round: number | null;
      /** @description Null until it closes. */
      secret: string | null;
      /** @description Once it has closed it cannot be played, and its attempts can be read by others. So far: `open`, `closed`. */
      status: string;
      /** @description In a daily deal, the days in a row on which you have completed this game's, up to its day. */
      streak: number | null;
      /** @description The tournament that it belongs to. */
      tournament: string | null;
    };
    /**
     * DealResult
     * @description A finished attempt.
     */
    DealResult: {
      /** @description Null for a tournament's entry that has no account. */
      account_id: string | null;
      /** @description False if its player resigned or forfeited. It then ranks below all that are completed. */
      completed: boolean;
      /** @description The attempt. Until the deal closes, only its player can read it. */
      match: string;
      /** @description The player's name. */
      name: string | null;
      /** @description From 1. Equal totals share a rank. */
      rank: number;
      /** @description The final total. */
      total: number;
    };
    /**
     * DealResults
     * @description A page of a deal's table.
     */
    DealResults: {
      /** @description The `cursor` for the next page; null on the last. */
      next: string | null;
      /** @description Best first. */
      results: components["schemas"]["DealResult"][];
    };
    /**
     * Deals
     * @description A page of deals.
     */
    Deals: {
      /** @description Newest first. */
      deals: components["schemas"]["Deal"][];
      /** @description The `cursor` for the next page; null on the last. */
      next: string | null;
    };
    /**
     * Difference
     * @description An option that is not at its default.
     */
    Difference: {
      /** @description Its name, for people. */
      label: string;
      /** @description Its name. That of an option within another is joined to it by a dot. */
      option: string;
      /** @description What it usually is, in words. */
      usual: string;
      /** @description What it is, in words. */
      value: string;
    };
    /**
     * Entry
     * @description A player in a tournament.
     */
    Entry: {
      /** @description Who plays as it. */
      account_id: string | null;
      /** @description The strength of a computer player. So far: `casual`, `greedy`, `expert`, `master`. */
      bot: string | null;
      /** @description The rounds that it has asked to sit out. */
      byes: components["schemas"]["RequestedBye"][];
      /** @description Whether it has checked in. */
      checked_in: boolean;
      /** @description It was added by name, and so has a claim link. */
      claimable: boolean;
      /** @description Its id. */
      id: string;
      /** @description Why it is not active. So far: `withdrew`, `no_shows`, `not_checked_in`, `disqualified`. */
      left_because: string | null;
      /** @description Changes whenever its claim link does. */
      link_id: string | null;
      /** @description Unique in the tournament. */
      name: string;
      /** @description The tournament's `max_no_shows` withdraw it. */
      no_shows: number;
      /** @description In an arena, it is not paired for now. */
      paused: boolean;
      /** @description As the organiser gave it. */
      rating: number | null;
      /** @description 1 is the top. It is final from the start. */
      seed: number;
      /** @description Only active entries are paired. So far: `active`, `withdrawn`, `disqualified`. */
      status: string;
    };
    /**
     * ErrorCost
     * @description One kind of error, as the game's strategy names it.
     */
    ErrorCost: {
      /** @description The sum of their losses, where the least that is marked `mistake` is 1. */
      cost: number;
      /** @description How many such decisions were marked. */
      count: number;
      /** @description What went wrong, in a sentence. */
      description: string;
      /** @description A name for programs. */
      id: string;
      /** @description A name for people. */
      label: string;
      /** @description Its part of the cost of all kinds, from 0 to 1. */
      share: number;
    };
    /**
     * Event
     * @description One entry in a match's log. Which fields it has depends on its `type`.
     */
    Event: (
      | {
          /** @description See `joined`, `left`. */
          account_id?: string | null;
          /**
           * Format: date-time
           * @description When it happened.
           * @example 2026-03-01T19:30:00.000Z
           */
          at: string;
          /** @description See `scored`. */
          auto?: boolean;
          /** @description See `scored`. */
          bonus?: number;
          /** @description See `scored`. */
          category?: string;
          /** @description See `timed_out`. */
          claimed?: boolean;
          /** @description See `created`. */
          commitment?: string;
          /** @description See `created`. */
          deal?: string;
          /** @description See `rolled`. */
          dice?: number[];
          /** @description See `rolled`. */
          farkle?: boolean;
          /** @description See `started`. */
          first_seat?: number;
          /** @description See `timed_out`. */
          forfeit?: boolean;
          /** @description See `created`. */
          game?: string;
          /** @description See `rolled`, `banked`. */
          hold?: number[];
          /** @description See `timed_out`. */
          idle?: boolean;
          /** @description See `timed_out`. */
          no_show?: boolean;
          /** @description See `created`. */
          options?: {
            [key: string]: unknown;
          };
          /** @description See `rolled`, `timed_out`. */
          penalty?: number;
          /** @description See `rolled`, `scored`, `banked`. */
          points?: number;
          /** @description See `rolled`. */
          replayed?: boolean;
          /** @description See `finished`, `abandoned`. */
          result?: components["schemas"]["Result"];
          /** @description See `resigned`. */
          ruling?: boolean;
          /** @description See `rolled`. */
          salt?: string;
          /** @description See `joined`, `left`, `rolled`, `resigned`, `timed_out`, `scored`, `banked`. */
          seat?: number;
          /** @description See `created`. */
          seats?: components["schemas"]["SeatInLog"][];
          /** @description See `finished`, `abandoned`. */
          secret?: string;
          /** @description 1, 2, 3 and so on, with no gaps. */
          seq: number;
          /** @description What happened. So far: `created`, `joined`, `left`, `started`, `rolled`, `resigned`, `timed_out`, `finished`, `abandoned`, `scored`, `banked`. */
          type: string;
          /** @description See `abandoned`. */
          unmet?: boolean;
        }
      | components["schemas"]["CreatedEvent"]
      | components["schemas"]["JoinedEvent"]
      | components["schemas"]["LeftEvent"]
      | components["schemas"]["StartedEvent"]
      | components["schemas"]["RolledEvent"]
      | components["schemas"]["ResignedEvent"]
      | components["schemas"]["TimedOutEvent"]
      | components["schemas"]["FinishedEvent"]
      | components["schemas"]["AbandonedEvent"]
      | components["schemas"]["ScoredEvent"]
      | components["schemas"]["BankedEvent"]
      | components["schemas"]["UnknownEvent"]
    ) &
      (
        | components["schemas"]["CreatedEvent"]
        | components["schemas"]["JoinedEvent"]
        | components["schemas"]["LeftEvent"]
        | components["schemas"]["StartedEvent"]
        | components["schemas"]["RolledEvent"]
        | components["schemas"]["ResignedEvent"]
        | components["schemas"]["TimedOutEvent"]
        | components["schemas"]["FinishedEvent"]
        | components["schemas"]["AbandonedEvent"]
        | components["schemas"]["ScoredEvent"]
        | components["schemas"]["BankedEvent"]
        | components["schemas"]["UnknownEvent"]
      );
    /**
     * FarkleTable
     * @description What is on the table in Farkle.
     *
     *     In a list of matches, one that ended under 0.1.0 has only the first three fields.
     */
    FarkleTable: {
      /** @description The dice just thrown, and no others. Empty before a turn's first roll. */
      dice: number[];
      /** @description Each seat's farkles in a row. The count starts again after the third, and at a bank. */
      farkles?: number[];
      /** @description Whether a seat has reached the target or, under `turns`, the last round has begun. */
      last_round: boolean;
      /** @description The least that the seat to move may bank. */
      least_bank?: number;
      /** @description Whether a hold of all the dice on the table cannot be banked. */
      must_roll_hot_dice?: boolean;
      /** @description Whether each seat has banked. */
      on_board?: boolean[];
      /** @description What a farkle would take from the total of the seat to move. */
      penalty_at_stake?: number;
      /** @description Which of its turns the seat to move is on, from 1. */
      round?: number;
      /** @description The points set aside before that throw. */
      turn_points: number;
      /** @description Each seat's turns to come, the present one included; null in a game to a target. */
      turns_left?: number[] | null;
    };
    /**
     * FinishedEvent
     * @description The match was played to a result.
     */
    FinishedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The outcome. */
      result: components["schemas"]["Result"];
      /** @description The secret behind the dice. It is absent from an attempt at a deal. */
      secret?: string;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "finished";
    };
    /**
     * FormatInfo
     * @description A format that the server offers.
     */
    FormatInfo: {
      /** @description Use it as a tournament's `format`. */
      id: string;
      /** @description Those of its own settings that may change after the start. */
      live_settings: string[];
      /** @description The most entries that it holds. */
      max_entries: number;
      /** @description Its name, for people. */
      name: string;
      /** @description Its own settings, as JSON Schema. They are sent beside a tournament's other settings. */
      settings: {
        [key: string]: unknown;
      };
      /** @description How it works, in a sentence. */
      summary: string;
      /** @description Its default tie-breaks, in order. So far: `buchholz`, `buchholz_cut1`, `sonneborn_berger`, `direct_encounter`, `wins`, `dice_points`. */
      tiebreaks: string[];
      /** @description What it does and allows. */
      traits: components["schemas"]["FormatTraits"];
    };
    /**
     * FormatTraits
     * @description What a format does and allows.
     */
    FormatTraits: {
      /** @description It has a bracket to draw. */
      bracket: boolean;
      /** @description Whoever is free is paired, for a set time. There are no rounds, and entries may pause. */
      continuous: boolean;
      /** @description Each pairing is one entry, who plays alone on the dice of its round's deal. */
      dealt: boolean;
      /** @description Such a round may be worth half a point, so the setting `half_point_byes` applies. */
      half_point_byes: boolean;
      /** @description Entries may join while it runs, so the setting `late_entry` applies. */
      late_entries: boolean;
      /** @description A pairing cannot be drawn. */
      needs_winner: boolean;
      /** @description A result places everyone at the table by their totals. */
      ranks_by_totals: boolean;
      /** @description An entry may ask to sit a round out. */
      requested_byes: boolean;
      /** @description The pairings of later rounds are listed before those rounds begin. */
      schedules_ahead: boolean;
    };
    /**
     * GameInfo
     * @description A game that the server offers.
     */
    GameInfo: {
      /** @description What a sheet gives besides the points of its boxes. */
      bonuses: components["schemas"]["BonusInfo"][];
      /** @description In the order of the sheet. Other kinds have none. */
      boxes: components["schemas"]["BoxInfo"][];
      /** @description What a roll that loses the turn is called; null if there is none. */
      bust: string | null;
      /** @description How many dice it is played with. */
      dice: number;
      /** @description Use it as `game`. */
      id: string;
      /** @description Which board to draw it on. Games of one kind have the same moves, events and `table`. So far: `sheet`, `push_your_luck`. */
      kind: string;
      /** @description Its name, for people. */
      name: string;
      /**
       * @description Its options, as JSON Schema. An option's `title` is its label, `x-labels` names its values,
       *     and `x-summary` is how a match's terms show it, with `{}` for the value.
       */
      options: {
        [key: string]: unknown;
      };
      /** @description Sets of options that have names, the usual rules first. None if it has no options. */
      presets: components["schemas"]["Preset"][];
      /** @description The most rolls in a turn; null if there is no limit. */
      rolls: number | null;
      /** @description Whether it can be played against your roster. */
      roster: boolean;
      /** @description How to play, step by step. */
      rules: string[];
      /** @description Dice to show beside its name. */
      sample: number[];
      /** @description What scores, under the default options. */
      scoring: components["schemas"]["ScoringRow"][];
      /** @description How many may play. */
      seats: components["schemas"]["SeatRange"];
      /** @description Its figures besides `played`, `wins` and `best_total`. */
      statistics: components["schemas"]["Statistic"][];
      /** @description Whether it has bots, odds, advice and analysis. */
      strategy: boolean;
      /** @description What it is about, in one line. */
      summary: string;
    };
    /**
     * Imported
     * @description What a file held.
     */
    Imported: {
      /** @description Those that have anything in them. */
      columns: components["schemas"]["ListColumn"][];
      /** @description If true nothing was stored: the ids mean nothing, and there are no links. */
      dry_run: boolean;
      /** @description The encoding that it was read in. */
      encoding: string;
      /** @description All of them. */
      entries: components["schemas"]["IssuedEntry"][];
      /** @description The row that holds the headings. */
      header_row: number | null;
      /** @description The headings of the columns from which nothing was kept. */
      ignored_columns: string[];
      /** @description The sheet that was read, if the file is a workbook. */
      sheet: string | null;
      /** @description All of its visible sheets. */
      sheets: string[];
      /** @description What had to be assumed about the file. */
      warnings: string[];
    };
    /**
     * ImportedMembers
     * @description What a file added to a season.
     */
    ImportedMembers: {
      /** @description The new members. */
      members: components["schemas"]["SeasonMember"][];
      /** @description What was assumed about the file, and how many it listed who were members already. */
      warnings: string[];
    };
    /**
     * Inbox
     * @description A page of your notices, in words.
     */
    Inbox: {
      /** @description The `cursor` for the next page; null on the last. */
      next: string | null;
      /** @description Newest first. */
      notices: components["schemas"]["InboxNotice"][];
      /** @description How many of your newest 100 notices have not been read. */
      unread: number;
    };
    /**
     * InboxNotice
     * @description A notice, as a person reads it.
     */
    InboxNotice: {
      /** @description Who sent the invitation or the offer. */
      account_id?: string;
      /**
       * Format: date-time
       * @description When.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /**
       * Format: date-time
       * @description When your time runs out, if a clock is running.
       * @example 2026-03-01T19:30:00.000Z
       */
      deadline?: string;
      /** @description Whether it has been marked as read. */
      is_read: boolean;
      /** @description What happened. So far: `match_ready`, `match_expired`, `invited`, `invitation_declined`, `invitation_cancelled`, `rematch_offered`, `queue_dropped`, `tournament_invited`, `tournament_cancelled`, `result_reported`, `result_disputed`, `bye_requested`, `withdrawn`, `your_turn`, `deadline_near`, `match_ended`, `tournament_starting`, `webhook_switched_off`, `push_switched_off`. */
      kind: string;
      /** @description The page that it is about, as a path within the hall. */
      link: string;
      /** @description The match that it is about. */
      match?: string;
      /** @description It grows with time. Send the last one that you saw as `after`. */
      notice_id: number;
      /** @description For `match_ended`: how it went for you, if anyone won. So far: `win`, `loss`, `draw`. */
      outcome?: string;
      /** @description The match that the one offered would follow. */
      rematch_of?: string;
      /** @description For `your_turn`: the match's `seq` when it was sent. */
      seq?: number;
      /**
       * Format: date-time
       * @description When the tournament starts.
       * @example 2026-03-01T19:30:00.000Z
       */
      starts_at?: string;
      /** @description One or two sentences of plain text, to be escaped wherever they are shown. */
      text: string;
      /** @description The tournament that it is about. */
      tournament?: string;
      /** @description The webhook that was switched off. */
      webhook?: string;
    };
    /**
     * IssuedEntry
     * @description An entry with its claim link, which no other answer shows.
     */
    IssuedEntry: {
      /** @description Who plays as it. */
      account_id: string | null;
      /** @description The strength of a computer player. So far: `casual`, `greedy`, `expert`, `master`. */
      bot: string | null;
      /** @description The rounds that it has asked to sit out. */
      byes: components["schemas"]["RequestedBye"][];
      /** @description Whether it has checked in. */
      checked_in: boolean;
      /** @description Null unless it was added by name. */
      claim_code: string | null;
      /** @description The link to give the player. */
      claim_url: string | null;
      /** @description It was added by name, and so has a claim link. */
      claimable: boolean;
      /** @description Its id. */
      id: string;
      /** @description Why it is not active. So far: `withdrew`, `no_shows`, `not_checked_in`, `disqualified`. */
      left_because: string | null;
      /** @description Changes whenever its claim link does. */
      link_id: string | null;
      /** @description Unique in the tournament. */
      name: string;
      /** @description The tournament's `max_no_shows` withdraw it. */
      no_shows: number;
      /** @description In an arena, it is not paired for now. */
      paused: boolean;
      /** @description As the organiser gave it. */
      rating: number | null;
      /** @description 1 is the top. It is final from the start. */
      seed: number;
      /** @description Only active entries are paired. So far: `active`, `withdrawn`, `disqualified`. */
      status: string;
    };
    /**
     * IssuedWebhook
     * @description A new webhook, with its secret.
     */
    IssuedWebhook: {
      /**
       * Format: date-time
       * @description When it was set up.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description False once it has been switched off. A test switches it on again. */
      enabled: boolean;
      /** @description How many attempts in a row have failed. */
      failures: number;
      /** @description `text` is the form that Discord and Slack accept. So far: `json`, `text`. */
      format: string;
      /** @description The webhook's id. */
      id: string;
      /** @description Why the last attempt failed, or why it was switched off. */
      last_error: string | null;
      /** @description Each post is signed with it, as Standard Webhooks lays down. It is not shown again. */
      secret: string;
      /** @description What it is told of: `account:ID`, `tournament:ID` or `results`. */
      topic: string;
      /** @description Where the news is posted. */
      url: string;
    };
    /**
     * JoinedEvent
     * @description Someone took an empty seat.
     */
    JoinedEvent: {
      /** @description Who it was; null once the account is deleted. */
      account_id: string | null;
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "joined";
    };
    /**
     * Judgement
     * @description A decision as a hint would have seen it, knowing the score.
     */
    Judgement: {
      /** @description The best move. */
      best: components["schemas"]["OfferedAction"];
      /** @description What that was worth. */
      best_value: number;
      /** @description False if the values are estimates. */
      exact: boolean;
      /** @description The difference. */
      loss: number;
      /** @description What the move that was made was worth. */
      made_value: number;
      /** @description What the values measure, as in a match's advice. So far: `turn`, `game`, `win`, `turns`. */
      objective: string;
    };
    /**
     * LeftEvent
     * @description Someone gave up a seat before the start.
     */
    LeftEvent: {
      /** @description Who it was; null once the account is deleted. */
      account_id: string | null;
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "left";
    };
    /**
     * Legal
     * @description Something that the seat to move may do.
     */
    Legal: {
      /** @description The move. */
      action: components["schemas"]["OfferedAction"];
      /** @description Any hold short of all the dice is allowed too. */
      any_hold?: boolean;
      /** @description What else filling the box earns; left out when that is nothing. */
      bonus?: number;
      /** @description What the box, or the hold, scores. */
      points?: number;
    };
    /**
     * ListColumn
     * @description A column of an entry list.
     */
    ListColumn: {
      /** @description Its first three cells. */
      examples: string[];
      /** @description Null if it has none. */
      heading: string | null;
      /** @description From 1. */
      number: number;
      /** @description What it was taken for. An `email` only tells who signed up twice, and is not kept. So far: `name`, `first_name`, `infix`, `surname`, `rating`, `seed`, `rank`, `email`. */
      role: string | null;
    };
    /**
     * MatchAdvice
     * @description What the seat to move should do in a match.
     */
    MatchAdvice: {
      /** @description Best first, with holds of the same faces listed once. A lost roll has none. */
      choices: components["schemas"]["Choice"][];
      /** @description False if the values are estimates. */
      exact: boolean;
      /**
       * @description What the values measure. `win` is a chance, `game` and `turn` are points still to come, and
       *     `turns` is minus the number of turns that reaching the target should take. So far: `turn`, `game`, `win`, `turns`.
       */
      objective: string;
      /** @description Points still to come, with any `turn_points`; for objective `win`, a chance. */
      value: number;
    };
    /**
     * MyPart
     * @description Your own part in a tournament.
     */
    MyPart: {
      /** @description Your entry. */
      entry: components["schemas"]["Entry"] | null;
      /** @description Whether you are invited. */
      invited: boolean;
      /** @description The match to play now. */
      match: string | null;
      /** @description The time by which to turn up for it, if there is one. */
      no_show_at: string | null;
      /** @description Whether you organise it. */
      organiser: boolean;
      /** @description Your current pairing, or else your latest. */
      pairing: components["schemas"]["Pairing"] | null;
    };
    /**
     * NamedAccount
     * @description An account with a part in a tournament.
     */
    NamedAccount: {
      /** @description Its id. */
      account_id: string;
      /** @description Its name. */
      name: string | null;
    };
    /**
     * OfferedAction
     * @description An action that can be sent back as it is.
     */
    OfferedAction: {
      /** @description The box that `score` fills. */
      category?: string;
      /** @description Positions in `table.dice`. */
      hold?: number[];
      /** @description What kind of move it is. So far: `roll`, `score`, `bank`. */
      type: string;
    };
    /**
     * OwnAttempt
     * @description Your attempt at a deal.
     */
    OwnAttempt: {
      /** @description Whether it was played to the last turn. */
      completed: boolean;
      /** @description Its match. */
      match: string;
      /** @description Its place in the table so far; null unless it has finished. */
      rank: number | null;
      /** @description That match's status. It is `abandoned` if the deal closed before it was finished. So far: `waiting`, `playing`, `finished`, `abandoned`. */
      status: string;
      /** @description Null unless it has finished. */
      total: number | null;
    };
    /**
     * Pairing
     * @description Entries that meet in a round.
     */
    Pairing: {
      /** @description Set when its one entry does not play. So far: `pairing`, `requested`. */
      bye: string | null;
      /** @description Its players' reports differ, so an organiser must decide. */
      disputed: boolean;
      /** @description In seat order. The first starts the first match, and then they alternate. */
      entries: string[];
      /** @description From 1, in a stage that has groups. */
      group: number | null;
      /** @description Its id. */
      id: string;
      /** @description The matches that each entry has won so far. */
      match_wins: {
        [key: string]: number;
      };
      /** @description Its matches' ids, the latest last. */
      matches: string[];
      /** @description The entries' names. */
      names: string[];
      /** @description What it gave each entry. Match points depend on the whole round: see the crosstable. */
      points: {
        [key: string]: number;
      };
      /** @description Why no round waits for it. `never_met`: its players came, but not together. So far: `organiser`, `never_met`. */
      postponed: string | null;
      /** @description A Swiss could not avoid pairing these two again. */
      rematch: boolean;
      /** @description What its players have reported, until it has a result. */
      reports: components["schemas"]["PairingReport"][];
      /** @description Null until it is decided. */
      result: components["schemas"]["PairingResult"] | null;
      /** @description From 1, numbered on through the stages. */
      round: number;
      /** @description Its slot's key in a bracket. */
      slot: string | null;
      /** @description From 1. */
      stage: number;
      /** @description `scheduled` is for a later round of a round robin, or one cut short by a cancellation. So far: `scheduled`, `playing`, `decided`. */
      status: string;
      /** @description Null for a bye. */
      table: number | null;
      /** @description Only in the answer to a result: what is odd about it, and what follows from it. */
      warnings?: string[];
    };
    /**
     * PairingReport
     * @description One player's word on a result.
     */
    PairingReport: {
      /** @description Who gave it. */
      entry_id: string;
      /** @description Those who did not turn up. */
      forfeits: string[];
      /** @description Each entry's dice total. */
      totals: {
        [key: string]: number;
      };
      /** @description Entry ids. Several mean a draw. */
      winners: string[];
    };
    /**
     * PairingResult
     * @description How a pairing ended.
     */
    PairingResult: {
      /** @description Those who did not turn up, or had withdrawn. */
      forfeits: string[];
      /** @description The organiser's reason. */
      reason: string | null;
      /** @description Those who left the deciding match part-way. */
      resigned: string[];
      /** @description Where the result came from. So far: `play`, `organiser`, `bye`, `withdrawal`, `players`. */
      source: string;
      /** @description Each entry's dice total, over all the pairing's matches. */
      totals: {
        [key: string]: number;
      };
      /** @description In an arena, a winner who gets nothing: this opponent had given up against it before. */
      unscored?: string[];
      /** @description Entry ids. Several mean a draw. */
      winners: string[];
    };
    /**
     * Parting
     * @description The first choice in which two attempts differ.
     */
    Parting: {
      /** @description Its place in that turn's `events`, from 0. */
      event: number;
      /** @description Its place in `turns`, from 0. */
      turn: number;
    };
    /**
     * PlannedStage
     * @description The settings of a later stage, with those of its own format.
     */
    PlannedStage: {
      /** @description The matches in a two-seat pairing. A setting of swiss, round_robin, single_elimination, double_elimination. */
      best_of?: number;
      /** @description How often each two entries meet in a round robin. A setting of round_robin. */
      cycles?: number;
      /** @description For how long new matches are made. Those in play at the end are finished and counted. A setting of arena. */
      duration_seconds?: number;
      /** @description How its entries are paired. So far: `swiss`, `round_robin`, `single_elimination`, `double_elimination`, `tables`, `arena`, `duplicate`. */
      format: string;
      /** @description The games that a table plays in a round. Their totals are added up into one result. A setting of tables. */
      games_per_round?: number;
      /** @description How many groups the field is divided into. Entries meet only those of their own group. A setting of round_robin. */
      groups?: number;
      /** @description How many rounds to play. Without it, the format chooses a number that suits the field. A setting of swiss, tables, duplicate. */
      rounds?: number | null;
      /** @description What earns points at a table: the finishing place, or the match's total. A setting of tables, duplicate. So far: `places`, `total`. So far: `match_points`, `total`. */
      scoring?: string;
      /** @description The seats at a table. A setting of tables. */
      table_size?: number;
      /** @description How many go on to it. */
      take: number;
      /** @description Whether the losers of the semi-finals play for third place. A setting of single_elimination. */
      third_place?: boolean;
      /** @description In order. So far: `buchholz`, `buchholz_cut1`, `sonneborn_berger`, `direct_encounter`, `wins`, `dice_points`. */
      tiebreaks: string[];
    };
    /**
     * PokerDiceBonusTable
     * @description What is on the table in Poker Dice with bonuses.
     */
    PokerDiceBonusTable: {
      /** @description For each seat, the points that each of the game's `bonuses` has given it so far. */
      bonuses: {
        [key: string]: number;
      }[];
      /** @description Empty before a turn's first roll. */
      dice: number[];
      /** @description Whether the dice are a joker, so that `legal` may leave out some open boxes. */
      joker: boolean;
      /** @description How many of this turn's rolls remain. */
      rolls_left: number;
      /** @description From 1 to the number of boxes. */
      round: number;
      /** @description For each seat, the points in each box that it has filled. */
      sheets: {
        [key: string]: number;
      }[];
    };
    /**
     * PokerDiceTable
     * @description What is on the table in Poker Dice.
     */
    PokerDiceTable: {
      /** @description Empty before a turn's first roll. */
      dice: number[];
      /** @description How many of this turn's rolls remain. */
      rolls_left: number;
      /** @description From 1 to the number of boxes. */
      round: number;
      /** @description For each seat, the points in each box that it has filled. */
      sheets: {
        [key: string]: number;
      }[];
    };
    /**
     * PracticePosition
     * @description A decision that a review marked.
     */
    PracticePosition: {
      /** @description Its loss by the judgement, where the least that is marked `mistake` is 1. */
      cost: number;
      /** @description When it is next set; null once it is learnt. */
      due_at: string | null;
      /** @description The match's game. */
      game: string;
      /** @description What the review called it. So far: `inaccuracy`, `mistake`, `blunder`. */
      mark: string;
      /** @description The match. */
      match: string;
      /** @description Whether you have ever missed it in practice. */
      missed: boolean;
      /** @description The event that the decision made. */
      seq: number;
    };
    /**
     * PracticePositions
     * @description What there is to practise.
     */
    PracticePositions: {
      /** @description How many are due. */
      due: number;
      /** @description How many will come back. */
      later: number;
      /** @description How many will not. */
      learnt: number;
      /** @description When the next one comes back, if any will. */
      next_due_at: string | null;
      /** @description Those that are due: the missed ones, and then the costliest. For one match, all of them. */
      positions: components["schemas"]["PracticePosition"][];
    };
    /**
     * PracticeVerdict
     * @description Every choice's value, and how yours stands.
     */
    PracticeVerdict: {
      /** @description Best first, with holds of the same faces listed once. A lost roll has none. */
      choices: components["schemas"]["Choice"][];
      /** @description What your answer is worth. */
      chosen_value: number;
      /** @description False if the values are estimates. */
      exact: boolean;
      /** @description How much less that is than the best. */
      loss: number;
      /** @description What you did in the match. */
      made: components["schemas"]["OfferedAction"];
      /** @description What a review would call it. So far: `fine`, `inaccuracy`, `mistake`, `blunder`. */
      mark: string;
      /**
       * @description What the values measure. `win` is a chance, `game` and `turn` are points still to come, and
       *     `turns` is minus the number of turns that reaching the target should take. So far: `turn`, `game`, `win`, `turns`.
       */
      objective: string;
      /** @description The position, with the time at which it comes back. */
      position: components["schemas"]["PracticePosition"];
      /** @description Whether the mark is `fine`. */
      right: boolean;
      /** @description Points still to come, with any `turn_points`; for objective `win`, a chance. */
      value: number;
    };
    /**
     * Preset
     * @description A set of options that has a name.
     */
    Preset: {
      /** @description A name for programs. */
      id: string;
      /** @description Its name, for people. */
      name: string;
      /** @description The options that it sets. The others keep their defaults. */
      options: {
        [key: string]: unknown;
      };
      /** @description What it is like, in one line. */
      summary: string;
    };
    /**
     * PublicResult
     * @description A finished match that anyone may see.
     */
    PublicResult: {
      /**
       * Format: date-time
       * @description When it finished.
       * @example 2026-03-01T19:30:00.000Z
       */
      finished_at: string;
      /** @description The game. */
      game: string;
      /** @description The match's id. */
      match: string;
      /** @description Whether it was played for ratings. */
      rated: boolean;
      /** @description Why it ended, as in the match's own `result`. */
      reason: string;
      /** @description Who played. */
      seats: components["schemas"]["ResultSeat"][];
      /** @description The id of the tournament that it was part of. */
      tournament: string | null;
      /** @description That tournament's name. */
      tournament_name: string | null;
      /** @description The seats that won. Several share a draw. */
      winners: number[];
    };
    /**
     * PublicResults
     * @description A page of public results.
     */
    PublicResults: {
      /** @description The `cursor` for the next page; null on the last. */
      next: string | null;
      /** @description The last to finish comes first. */
      results: components["schemas"]["PublicResult"][];
    };
    /**
     * PushSettings
     * @description What a browser needs to subscribe, and what is pushed where.
     */
    PushSettings: {
      /** @description They hold for all your browsers. */
      kinds: components["schemas"]["PushSwitch"][];
      /** @description The hall's VAPID key, which a browser takes as its `applicationServerKey`. */
      public_key: string;
      /** @description Oldest first. */
      subscriptions: components["schemas"]["PushSubscription"][];
    };
    /**
     * PushSubscription
     * @description A browser to which your notices are pushed.
     */
    PushSubscription: {
      /**
       * Format: date-time
       * @description When it was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description Its address at the browser's push service. */
      endpoint: string;
      /** @description The subscription's id. */
      id: string;
    };
    /**
     * PushSwitch
     * @description Whether one kind of notice is pushed to you.
     */
    PushSwitch: {
      /** @description A notice's `kind`. */
      kind: string;
      /** @description What the kind means, in a few words. */
      label: string;
      /** @description Every kind begins on. */
      on: boolean;
    };
    /**
     * Record
     * @description A whole match, for `dicehall verify`.
     */
    Record: {
      /** @description The SHA-256 of the secret, in hex. */
      commitment: string;
      /** @description The whole log. */
      events: components["schemas"]["Event"][];
      /** @description The version of this layout: 1. */
      format: number;
      /** @description The game. */
      game: string;
      /** @description The match's id. */
      id: string;
      /** @description The kind of game, as `GET /v1/games` gives it. */
      kind: string;
      /** @description Its options. */
      options: {
        [key: string]: unknown;
      };
      /** @description The seats, as in the state. */
      seats: components["schemas"]["Seat"][];
      /** @description Null until the match has ended. */
      secret: string | null;
    };
    /**
     * RequestedBye
     * @description A round that an entry sits out.
     */
    RequestedBye: {
      /** @description 0 or 0.5. */
      points: number;
      /** @description Which. */
      round: number;
    };
    /**
     * ResignedEvent
     * @description A seat left the match.
     */
    ResignedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description True when a tournament took the seat out of play. */
      ruling?: boolean;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "resigned";
    };
    /**
     * Result
     * @description How a match ended.
     */
    Result: {
      /** @description What ended it. So far: `completed`, `resigned`, `timed_out`, `expired`, `cancelled`, `ruling`. */
      reason: string;
      /** @description Seats. Several mean a draw; there are none in solo and abandoned matches. */
      winners: number[];
    };
    /**
     * ResultSeat
     * @description A seat of a finished match.
     */
    ResultSeat: {
      /** @description The account that has the seat or is invited to it. */
      account_id?: string | null;
      /** @description True if the account has declared itself a bot. */
      bot?: boolean;
      /** @description Who has the seat. `open` and `invite` seats are empty. So far: `open`, `invite`, `person`, `bot`, `roster`. */
      kind: string;
      /** @description The strength of a `bot` seat. So far: `casual`, `greedy`, `expert`, `master`. */
      level?: string;
      /** @description Null for an open seat, and once an account is deleted. */
      name: string | null;
      /** @description The slot that a `roster` seat replays. */
      slot?: number;
      /** @description Its final score. */
      total: number;
    };
    /**
     * ReviewProgress
     * @description How far the reviewing has got.
     */
    ReviewProgress: {
      /** @description How many matches this request reviewed. */
      reviewed: number;
      /** @description How many are left. Ask again until there are none. */
      waiting: number;
    };
    /**
     * Roll
     * @description Keep some dice and roll the rest.
     */
    Roll: {
      /**
       * @description Positions in `table.dice`, counted from 0. Empty or absent on a turn's first roll.
       * @example [
       *       0,
       *       3
       *     ]
       */
      hold?: number[];
      /** @description Your share of the randomness. It counts on your first roll of the match alone. */
      salt?: string | null;
      /**
       * @description Always `roll`.
       * @constant
       */
      type: "roll";
    };
    /**
     * RolledEvent
     * @description Dice were thrown.
     */
    RolledEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The dice, as in `table.dice`. */
      dice: number[];
      /** @description In Farkle, whether nothing in the throw scores. */
      farkle?: boolean;
      /** @description The positions kept, sorted. */
      hold: number[];
      /** @description In Farkle, the points that this farkle cost. */
      penalty?: number;
      /** @description In Farkle, what the hold scored. */
      points?: number;
      /** @description True from a roster seat. */
      replayed?: boolean;
      /** @description The salt, if it counted. */
      salt?: string;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "rolled";
    };
    /**
     * Rules
     * @description A game under one set of options.
     */
    Rules: {
      /** @description How these rules differ from the usual ones. */
      differences: components["schemas"]["Difference"][];
      /** @description The options, with their defaults filled in. */
      options: {
        [key: string]: unknown;
      };
      /** @description How to play, step by step. */
      rules: string[];
      /** @description What scores. */
      scoring: components["schemas"]["ScoringRow"][];
    };
    /**
     * SavedRules
     * @description A game's options, under a name.
     */
    SavedRules: {
      /** @description The game that they are for. */
      game: string;
      /** @description It stays the same when they are saved again. */
      id: string;
      /** @description What you call them. */
      name: string;
      /** @description Use them as a match's `options`. */
      options: {
        [key: string]: unknown;
      };
      /**
       * Format: date-time
       * @description When they were last saved.
       * @example 2026-03-01T19:30:00.000Z
       */
      saved_at: string;
    };
    /**
     * ScoredEvent
     * @description A box was filled, which ends the turn.
     */
    ScoredEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description True when the server filled the box after a time-out. */
      auto?: boolean;
      /** @description What else the move earned; left out when that is nothing. */
      bonus?: number;
      /** @description The box. */
      category: string;
      /** @description The box's points. */
      points: number;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "scored";
    };
    /**
     * ScoringRow
     * @description One way to score.
     */
    ScoringRow: {
      /** @description The box, in a game that has them. */
      box: string | null;
      /** @description What the dice must show, and how they are counted. */
      description: string;
      /** @description An example. */
      dice: number[];
      /** @description Its name, for people. */
      label: string;
      /** @description What the example scores. */
      points: number;
    };
    /**
     * Season
     * @description A series of tournaments with one table.
     */
    Season: {
      /** @description Added for each event played. */
      attendance_points: number;
      /** @description How many of a member's events count; null for all. */
      best: number | null;
      /**
       * Format: date-time
       * @description When it was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description Its id. */
      id: string;
      /** @description What it is called. */
      name: string;
      /** @description Its organiser's account; null if that was deleted. */
      organiser_id: string | null;
      /** @description For first place, second and so on. */
      place_points: number[];
      /** @description What an event gives: `place_points`, the points scored in it, or the sum of dice totals. So far: `place`, `score`, `dice`. */
      scoring: string;
      /** @description Who can see it. So far: `public`, `unlisted`, `private`. */
      visibility: string;
    };
    /**
     * SeasonEvent
     * @description A tournament in a season.
     */
    SeasonEvent: {
      /** @description It is in the table: it has finished, with no more than 1,000 entries. */
      counts: boolean;
      /** @description Its name. */
      name: string;
      /** @description When it started. */
      started_at: string | null;
      /** @description Where it stands. So far: `open`, `running`, `finished`, `cancelled`. */
      status: string;
      /** @description Its id. */
      tournament: string;
    };
    /**
     * SeasonMember
     * @description Somebody who plays in a season.
     */
    SeasonMember: {
      /** @description Who played as this member last, and so will next. */
      account_id: string | null;
      /** @description Whether new events start with this member. */
      active: boolean;
      /** @description Its id. */
      id: string;
      /** @description The name in the table, and in new events. */
      name: string;
      /** @description As the organiser gave it. */
      rating: number | null;
    };
    /**
     * SeasonResult
     * @description What one event gave a member.
     */
    SeasonResult: {
      /** @description False if it is not among the member's `best`. */
      counted: boolean;
      /** @description Its worth in the season. */
      points: number;
      /** @description The member's rank in it. */
      rank: number;
      /** @description The event's id. */
      tournament: string;
    };
    /**
     * SeasonStanding
     * @description A member's place.
     */
    SeasonStanding: {
      /** @description Its account. */
      account_id: string | null;
      /** @description The member. */
      member_id: string;
      /** @description Its name. */
      name: string;
      /** @description The sum of the results that count. */
      points: number;
      /** @description Shared by members who are level on points. */
      rank: number;
      /** @description In the order of the events. */
      results: components["schemas"]["SeasonResult"][];
    };
    /**
     * Seat
     * @description One place at the table.
     */
    Seat: {
      /** @description The account that has the seat or is invited to it. */
      account_id?: string | null;
      /** @description True if the account has declared itself a bot. */
      bot?: boolean;
      /** @description Who has the seat. `open` and `invite` seats are empty. So far: `open`, `invite`, `person`, `bot`, `roster`. */
      kind: string;
      /** @description Whether it has resigned or forfeited. */
      left: boolean;
      /** @description The strength of a `bot` seat. So far: `casual`, `greedy`, `expert`, `master`. */
      level?: string;
      /** @description Null for an open seat, and once an account is deleted. */
      name: string | null;
      /** @description The slot that a `roster` seat replays. */
      slot?: number;
      /** @description The seat's points so far. */
      total: number;
    };
    /**
     * SeatInLog
     * @description A seat as events show it, without a name.
     */
    SeatInLog: {
      /** @description The account that has the seat or is invited to it. */
      account_id?: string | null;
      /** @description Who has the seat. `open` and `invite` seats are empty. So far: `open`, `invite`, `person`, `bot`, `roster`. */
      kind: string;
      /** @description The strength of a `bot` seat. So far: `casual`, `greedy`, `expert`, `master`. */
      level?: string;
      /** @description The slot that a `roster` seat replays. */
      slot?: number;
    };
    /**
     * SeatRange
     * @description How many may play.
     */
    SeatRange: {
      /** @description The most seats. */
      max: number;
      /** @description The fewest seats. */
      min: number;
    };
    /**
     * StageProgress
     * @description Where a stage stands.
     */
    StageProgress: {
      /** @description Null until its cut is made. */
      entry_count: number | null;
      /** @description The tournament's round in which it began. */
      first_round: number | null;
      /** @description How its entries are paired. So far: `swiss`, `round_robin`, `single_elimination`, `double_elimination`, `tables`, `arena`, `duplicate`. */
      format: string;
      /** @description From 1. */
      number: number;
      /** @description How many it has, where that is known. */
      rounds: number | null;
      /** @description When it began. */
      started_at: string | null;
      /** @description How many go on to it. Null for the first. */
      take: number | null;
    };
    /**
     * Standing
     * @description An entry's place.
     */
    Standing: {
      /** @description Rounds in which it shared first place. */
      drawn: number;
      /** @description The entry. */
      entry_id: string;
      /** @description Its group, in a stage that has them. */
      group: number | null;
      /** @description Its rank within that group. */
      group_rank: number | null;
      /** @description The other rounds. */
      lost: number;
      /** @description Its name. */
      name: string;
      /** @description Rounds won, drawn or lost, with pairing byes and forfeits. */
      played: number;
      /** @description Its score. */
      points: number;
      /** @description Shared by entries that stay level. Knockouts rank by how far an entry got. */
      rank: number;
      /** @description Its seed. */
      seed: number;
      /** @description The stage that its points, tie-breaks and counts are of: the last that it reached. */
      stage: number;
      /** @description Disqualified entries come last. So far: `active`, `withdrawn`, `disqualified`. */
      status: string;
      /** @description In the tournament's order. */
      tiebreaks: components["schemas"]["TiebreakValue"][];
      /** @description Rounds won outright. */
      won: number;
    };
    /**
     * StartedEvent
     * @description No seat is empty, and play begins.
     */
    StartedEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description The seat that moves first. */
      first_seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "started";
    };
    /**
     * State
     * @description A match as it stands. It is the same for every viewer.
     */
    State: {
      /** @description Null if there is no clock. */
      clock: components["schemas"]["Clock"] | null;
      /** @description The SHA-256 of the secret behind the dice, in hex. */
      commitment: string;
      /** @description When the seat to move times out. It can change without `seq`. */
      deadline: string | null;
      /** @description Only in an attempt at a deal: that deal. */
      deal?: string;
      /**
       * Format: date-time
       * @description When it ended; left out until then.
       * @example 2026-03-01T19:30:00.000Z
       */
      finished_at?: string;
      /** @description Only while it waits: the seat that will start, or null if lots will be drawn. */
      first_seat?: number | null;
      /** @description The game being played. */
      game: string;
      /** @description The match's id. */
      id: string;
      /** @description What the seat to move may do. Resigning is always allowed, and is not listed. */
      legal: components["schemas"]["Legal"][];
      /** @description The game's options, with their defaults filled in. */
      options: {
        [key: string]: unknown;
      };
      /** @description Whether it counts for ratings. */
      rated: boolean;
      /** @description Null until the match has ended. */
      result: components["schemas"]["Result"] | null;
      /** @description Whether this game replaced the recording that it was played against. */
      roster_replaced: boolean;
      /** @description Turns go up by seat. */
      seats: components["schemas"]["Seat"][];
      /** @description That secret, once the match has ended and, in an attempt, its deal has closed. */
      secret: string | null;
      /** @description The `seq` of the last event. */
      seq: number;
      /** @description A match waits until no seat is empty. So far: `waiting`, `playing`, `finished`, `abandoned`. */
      status: string;
      /** @description The game's own state. */
      table:
        | components["schemas"]["PokerDiceTable"]
        | components["schemas"]["FarkleTable"]
        | components["schemas"]["PokerDiceBonusTable"];
      /** @description The tournament that it belongs to. */
      tournament: string | null;
      /** @description The seat to move. */
      turn: number | null;
      /** @description Who may find and watch it. So far: `public`, `unlisted`, `private`. */
      visibility: string;
      /**
       * Format: date-time
       * @description Only while it waits for seats to fill, or its clock for players to come: until when.
       * @example 2026-03-01T19:30:00.000Z
       */
      waits_until?: string;
    };
    /**
     * Statistic
     * @description Something that a game counts in each player's matches.
     */
    Statistic: {
      /** @description Its field in an account's statistics. */
      id: string;
      /** @description Its name, for people. */
      label: string;
    };
    /**
     * TiebreakInfo
     * @description A tie-break that any format may use.
     */
    TiebreakInfo: {
      /** @description Use it in a tournament's `tiebreaks`. */
      id: string;
      /** @description Its name, for people. */
      name: string;
      /** @description What it measures. */
      summary: string;
    };
    /**
     * TiebreakValue
     * @description One tie-break of one entry.
     */
    TiebreakValue: {
      /** @description Which. So far: `buchholz`, `buchholz_cut1`, `sonneborn_berger`, `direct_encounter`, `wins`, `dice_points`. */
      name: string;
      /** @description Higher is better. */
      value: number;
    };
    /**
     * TimedOutEvent
     * @description A seat's time ran out.
     */
    TimedOutEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description True when it had timed out and gone, and another seat claimed. */
      claimed?: boolean;
      /** @description Whether the seat is out of the match. */
      forfeit: boolean;
      /** @description True when it stalled a match that has no clock. */
      idle?: boolean;
      /** @description True when a tournament's player never turned up. */
      no_show?: boolean;
      /** @description The points that it cost the seat, if any. */
      penalty?: number;
      /** @description The seat that acted. */
      seat: number;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description What happened. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "timed_out";
    };
    /**
     * Tournament
     * @description A tournament's settings, and where it stands.
     */
    Tournament: {
      /** @description Who may enter themselves. So far: `open`, `invitation`. */
      admission: string;
      /** @description Whether rounds begin by themselves. So far: `auto`, `manual`. */
      advance: string;
      /** @description The next round waits for an organiser to call it. */
      awaiting_advance: boolean;
      /** @description The stage is over, and the next waits for an organiser to call it. */
      awaiting_cut: boolean;
      /** @description The matches in a two-seat pairing. A setting of swiss, round_robin, single_elimination, double_elimination. */
      best_of: number;
      /** @description Whether entries must check in before the start. */
      check_in: boolean;
      /** @description Its matches' time control. */
      clock: components["schemas"]["Clock"] | null;
      /** @description Whether each later stage waits for an organiser. */
      confirm_cuts: boolean;
      /**
       * Format: date-time
       * @description When it was made.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description How often each two entries meet in a round robin. A setting of round_robin. */
      cycles: number;
      /** @description Plain text for its page. */
      description: string;
      /** @description For how long new matches are made. Those in play at the end are finished and counted. A setting of arena. */
      duration_seconds: number;
      /** @description When the round's timer or the arena runs out. Null while paused. */
      ends_at: string | null;
      /** @description The active entries. */
      entry_count: number;
      /** @description When it finished or was cancelled. */
      finished_at: string | null;
      /** @description How the entries of the first stage are paired. So far: `swiss`, `round_robin`, `single_elimination`, `double_elimination`, `tables`, `arena`, `duplicate`. */
      format: string;
      /** @description The game. */
      game: string;
      /** @description The games that a table plays in a round. Their totals are added up into one result. A setting of tables. */
      games_per_round: number;
      /** @description How long a player has to turn up for a match. */
      grace_seconds: number;
      /** @description How many groups the field is divided into. Entries meet only those of their own group. A setting of round_robin. */
      groups: number;
      /** @description How many a player may take without an organiser. */
      half_point_byes: number;
      /** @description Its id. */
      id: string;
      /** @description Whether players may enter late, in a format that allows it. */
      late_entry: boolean;
      /** @description The cap on active entries. */
      max_entries: number | null;
      /** @description So many no-shows withdraw an entry. Null for no limit. */
      max_no_shows: number | null;
      /** @description What it is called. */
      name: string;
      /** @description The next round's date. */
      next_round_at: string | null;
      /** @description Something to show everyone, such as why a scheduled start failed. */
      note: string | null;
      /** @description False if it is played with real dice. */
      online: boolean;
      /** @description The game's options, with their defaults filled in. */
      options: {
        [key: string]: unknown;
      };
      /** @description The creator first. */
      organisers: components["schemas"]["NamedAccount"][];
      /** @description While paused, no round or match begins, and nobody is a no-show. */
      paused: boolean;
      /** @description Whether its matches between registered accounts are rated. */
      rated: boolean;
      /** @description Whether players may report results. So far: `organisers`, `players`. */
      reporting: string;
      /** @description 0 before the start. In a knockout, the earliest round still being played. */
      round: number;
      /** @description When each round is played, from round 1. */
      round_dates: string[];
      /** @description The length of each round's timer. */
      round_seconds: number | null;
      /** @description The current stage's last round. It follows `round` in a format with no fixed number. */
      rounds: number | null;
      /** @description What earns points at a table: the finishing place, or the match's total. A setting of tables, duplicate. So far: `places`, `total`. So far: `match_points`, `total`. */
      scoring: string;
      /** @description What is left of that time, while paused. */
      seconds_left: number | null;
      /** @description How the seeds are set at the start. So far: `manual`, `rating`, `lot`. */
      seeding: string;
      /** @description The current stage, from 1. */
      stage: number;
      /** @description Every stage, the first too. */
      stages: components["schemas"]["StageProgress"][];
      /** @description When it started. */
      started_at: string | null;
      /** @description When it starts by itself. */
      starts_at: string | null;
      /** @description Where it stands. So far: `open`, `running`, `finished`, `cancelled`. */
      status: string;
      /** @description The seats at a table. A setting of tables. */
      table_size: number;
      /** @description Whether an organiser could add an entry now. Players also need `late_entry`. */
      takes_entries: boolean;
      /** @description The later stages. */
      then: components["schemas"]["PlannedStage"][];
      /** @description Whether the losers of the semi-finals play for third place. A setting of single_elimination. */
      third_place: boolean;
      /** @description In order. So far: `buchholz`, `buchholz_cut1`, `sonneborn_berger`, `direct_encounter`, `wins`, `dice_points`. */
      tiebreaks: string[];
      /** @description Grows with each change. */
      version: number;
      /** @description Who can see it. So far: `public`, `unlisted`, `private`. */
      visibility: string;
    };
    /**
     * TrendPoint
     * @description Your seat in one finished match.
     */
    TrendPoint: {
      /** @description The analysis's `judged_accuracy`. Null until it is reviewed, or if you decided nothing. */
      accuracy: number | null;
      /**
       * Format: date-time
       * @description When it ended.
       * @example 2026-03-01T19:30:00.000Z
       */
      finished_at: string;
      /** @description The analysis's `luck`. Null until it is reviewed. */
      luck: number | null;
      /** @description The match. */
      match: string;
      /** @description Your points. */
      total: number;
      /** @description That of `luck`. So far: `points`, `win_chance`. */
      unit: string | null;
    };
    /**
     * Trends
     * @description Your latest matches of one game.
     */
    Trends: {
      /** @description In those that are reviewed, the costliest kind first. */
      errors: components["schemas"]["ErrorCost"][];
      /** @description The game. */
      game: string;
      /** @description Oldest first. */
      matches: components["schemas"]["TrendPoint"][];
      /** @description How many of them are still to be reviewed. */
      waiting: number;
    };
    /**
     * UnknownEvent
     * @description An event of a type that is newer than your client. Pass over it: it still advances `seq`.
     */
    UnknownEvent: {
      /**
       * Format: date-time
       * @description When it happened.
       * @example 2026-03-01T19:30:00.000Z
       */
      at: string;
      /** @description 1, 2, 3 and so on, with no gaps. */
      seq: number;
      /**
       * @description None of the types that this document lists. (enum property replaced by openapi-typescript)
       * @enum {string}
       */
      type: "UnknownEvent";
    };
    /**
     * Webhook
     * @description An address to which the hall posts news.
     */
    Webhook: {
      /**
       * Format: date-time
       * @description When it was set up.
       * @example 2026-03-01T19:30:00.000Z
       */
      created_at: string;
      /** @description False once it has been switched off. A test switches it on again. */
      enabled: boolean;
      /** @description How many attempts in a row have failed. */
      failures: number;
      /** @description `text` is the form that Discord and Slack accept. So far: `json`, `text`. */
      format: string;
      /** @description The webhook's id. */
      id: string;
      /** @description Why the last attempt failed, or why it was switched off. */
      last_error: string | null;
      /** @description What it is told of: `account:ID`, `tournament:ID` or `results`. */
      topic: string;
      /** @description Where the news is posted. */
      url: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
